import {
  CircleHelp,
  Copy,
  Download,
  Flag,
  ListOrdered,
  LogOut,
  type LucideIcon,
  Settings,
} from "lucide-preact";
import { useEffect, useState } from "preact/hooks";
import { DownloadLink } from "../../domain/link/DownloadLink";
import type { PlayContext } from "../../domain/match/extension";
import type { Scene } from "../../domain/match/feed";
import { SettingsForm } from "../../domain/settings/SettingsForm";
import { copyText, Dialog } from "../../ui";
import { isWayOut } from "../../wire/outbox";
import { Leave, leaveTitle, Resign } from "./givingUp";
import { MoveList } from "./MoveList";
import { t } from "./messages";
import { Slots } from "./Slots";

const FORMATS = ["mat", "sgf", "json"] as const;
const GESTURES = ["tap", "hold", "drag", "dice", "undo"] as const;
const keyCaps = () => ({
  roll: "R",
  double: "D",
  arrows: "←→↑↓",
  enter: t("cap.enter"),
  space: t("cap.space"),
  die: "1–6",
  swap: "S",
  undo: "U",
  confirm: "C",
});

type Sheet = "menu" | "moves" | "settings" | "help" | "download" | "resign" | "leave";

function Help() {
  const caps = keyCaps();
  return (
    <>
      <ul class="play-help">
        {GESTURES.map((gesture) => (
          <li key={gesture}>{t(`help.${gesture}`)}</li>
        ))}
      </ul>
      <h3>{t("keys")}</h3>
      <table tabindex={0}>
        <tbody>
          {(Object.keys(caps) as (keyof typeof caps)[]).map((name) => (
            <tr key={name}>
              <th scope="row">
                <kbd>{caps[name]}</kbd>
              </th>
              <td>{t(`keys.${name}`)}</td>
            </tr>
          ))}
        </tbody>
      </table>
    </>
  );
}

interface Props {
  context: PlayContext;
  scene: Scene;
  close: () => void;
}

export function GameMenu({ context, scene, close }: Props) {
  const { view } = context;
  const [sheet, setSheet] = useState<Sheet>("menu");
  const single = view.game.length === 1;
  const title = (name: Sheet) => (name === "leave" ? leaveTitle(view) : t(`sheet.${name}`));
  const send: PlayContext["act"] = (action, color) => {
    context.act(action, color);
    close();
  };
  // Play goes on behind the sheet, and may leave nothing to give up.
  const mayLeave = view.can.some(isWayOut);
  const isMoot =
    sheet === "resign" ? !mayLeave || view.game.result : sheet === "leave" && !mayLeave;
  useEffect(() => {
    if (isMoot) close();
  }, [isMoot]);
  const item = (name: Sheet, Icon: LucideIcon) => (
    <button type="button" onClick={() => setSheet(name)}>
      <Icon aria-hidden />
      {title(name)}
    </button>
  );

  return (
    <Dialog
      key={sheet}
      title={title(sheet)}
      onClose={close}
      onBack={sheet === "menu" ? undefined : () => setSheet("menu")}
    >
      {sheet === "menu" && (
        <div class="menu">
          {item("moves", ListOrdered)}
          {item("help", CircleHelp)}
          <Slots name="MenuItems" given={{ ...context, close }} />
          {item("settings", Settings)}
          <button type="button" onClick={() => copyText(view.game.xgid).then(close)}>
            <Copy aria-hidden />
            {t("copyPosition")}
          </button>
          {item("download", Download)}
          {view.can.includes("resign") && !single && item("resign", Flag)}
          {mayLeave && item("leave", single ? Flag : LogOut)}
        </div>
      )}
      {sheet === "moves" && <MoveList view={view} events={scene.events} />}
      {sheet === "settings" && <SettingsForm />}
      {sheet === "help" && <Help />}
      {sheet === "download" && (
        <div class="menu">
          {FORMATS.map((format) => (
            <DownloadLink key={format} href={`/api/matches/${view.id}/export?format=${format}`}>
              {t(`download.${format}`)}
            </DownloadLink>
          ))}
        </div>
      )}
      {sheet === "resign" && <Resign view={view} send={send} />}
      {sheet === "leave" && <Leave view={view} send={send} />}
    </Dialog>
  );
}
