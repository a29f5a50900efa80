import { Flag } from "lucide-preact";
import { useState } from "preact/hooks";
import { COLORS, opponent } from "../../board";
import { describeLeaving } from "../../domain/match/ending";
import { playerName } from "../../domain/match/names";
import { Button, Choice } from "../../ui";
import type { MatchAction, MatchView, Side, WinKind } from "../../wire/types";
import { t } from "./messages";
import { resignationPoints } from "./words";

const KINDS: WinKind[] = ["single", "gammon", "backgammon"];

interface Props {
  view: MatchView;
  send: (action: MatchAction, color?: Side) => void;
}

/** Whoever gives up is settled when a sheet opens, however play moves on behind it. */
function useLeaver({ you, game }: MatchView) {
  return useState(you.length === 1 ? you[0] : (game.actor ?? undefined));
}

export function Resign({ view, send }: Props) {
  const [color] = useLeaver(view);
  const [kind, setKind] = useState<WinKind>("single");
  const points = KINDS.map((each) => resignationPoints(view, each));
  const options = KINDS.map((value, i) => ({
    value,
    label: t(`win.${value}`),
    hint: t("resign.costs", { count: points[i] ?? 0 }),
  })).filter((_, i) => points[i] !== points[i - 1]);
  return (
    <>
      {color && view.you.length > 1 && (
        <h3>{t("resign.who", { name: playerName(view, color) })}</h3>
      )}
      <p>{t("resign.text")}</p>
      <Choice
        label={t("resign.kind")}
        hideLabel
        options={options}
        value={kind}
        onChange={setKind}
      />
      <Button kind="danger" icon={Flag} onClick={() => send({ type: "resign", kind }, color)}>
        {t("resign.offer")}
      </Button>
    </>
  );
}

export function leaveTitle({ game: { length } }: MatchView): string {
  return t(length === 1 ? "sheet.resign" : length ? "sheet.concede" : "sheet.endSession");
}

function consequence(view: MatchView, leaver: Side): string {
  const { length } = view.game;
  if (length === null) return describeLeaving(view, leaver);
  const name = playerName(view, opponent(leaver));
  return t(length === 1 ? "concede.game" : "concede.match", { name });
}

/** Concedes a match, or ends a session. */
export function Leave({ view, send }: Props) {
  const [chosen, choose] = useLeaver(view);
  // Between a session's games nobody gives anything up, so on one device nobody is asked.
  const isJoint = view.you.length > 1 && view.can.includes("end_session");
  const color = isJoint ? undefined : chosen;
  return (
    <>
      {view.you.length > 1 && !isJoint ? (
        <Choice<Side | undefined>
          label={t("concede.who")}
          options={COLORS.map((value) => ({
            value,
            label: playerName(view, value),
            hint: consequence(view, value),
          }))}
          value={color}
          onChange={choose}
        />
      ) : (
        <p>{consequence(view, color ?? "white")}</p>
      )}
      <p class="muted">{t("concede.final")}</p>
      <Button
        kind="danger"
        icon={Flag}
        disabled={!isJoint && !color}
        onClick={() => send({ type: "concede" }, color)}
      >
        {leaveTitle(view)}
      </Button>
    </>
  );
}
