import { Eye, MessageCircle, MonitorSmartphone, Trophy } from "lucide-preact";
import { useState } from "preact/hooks";
import { opponent } from "../../board";
import type { PlayContext, PlayExtension } from "../../domain/match/extension";
import { playerName } from "../../domain/match/names";
import { Button, Dialog, openOverlay } from "../../ui";
import type { Phrase } from "../../wire/types";
import { MoveDialog, WatchDialog } from "./dialogs";
import { Lobby } from "./Lobby";
import { t } from "./messages";
import { Seat } from "./Seat";
import "./online.css";

const PHRASES: Phrase[] = [
  "hello",
  "good_luck",
  "nice_roll",
  "well_played",
  "oops",
  "thanks",
  "good_game",
];

function Tool({ view, connection, presence }: PlayContext) {
  const [isOpen, setOpen] = useState(false);
  if (view.mode !== "online") return null;
  const watchers = presence?.watchers ?? 0;
  if (!view.you.length) {
    return (
      <p class="online-watching muted">
        <Eye aria-hidden />
        {t("watching", { count: Math.max(1, watchers) })}
      </p>
    );
  }
  function say(phrase: Phrase): void {
    connection.say(phrase);
    setOpen(false);
  }
  return (
    <>
      {watchers > 0 && (
        <span class="online-watchers" role="img" aria-label={t("watchers", { count: watchers })}>
          <Eye aria-hidden />
          {watchers}
        </span>
      )}
      <Button icon={MessageCircle} label={t("say")} onClick={() => setOpen(true)}>
        <span class="online-say">{t("say")}</span>
      </Button>
      {isOpen && (
        <Dialog title={t("say")} onClose={() => setOpen(false)}>
          <div class="row">
            {PHRASES.map((phrase) => (
              <Button key={phrase} onClick={() => say(phrase)}>
                {t(`phrase.${phrase}`)}
              </Button>
            ))}
          </div>
        </Dialog>
      )}
    </>
  );
}

function Panel({ view, act }: PlayContext) {
  const [own] = view.you;
  const [waitedAt, setWaitedAt] = useState<number>();
  if (!own || !view.can.includes("claim") || waitedAt === view.seq) return null;
  return (
    <div class="notice warn" role="alert">
      <span>{t("claim.text", { name: playerName(view, opponent(own)) })}</span>
      <span class="row">
        <Button kind="primary" onClick={() => act({ type: "claim" })}>
          {t("claim")}
        </Button>
        <Button onClick={() => setWaitedAt(view.seq)}>{t("claim.wait")}</Button>
      </span>
    </div>
  );
}

function MenuItems({ view, act, close }: PlayContext & { close: () => void }) {
  if (view.mode !== "online") return null;
  function open(Overlay: typeof WatchDialog): void {
    close();
    openOverlay((onClose) => <Overlay matchId={view.id} onClose={onClose} />);
  }
  function claim(): void {
    close();
    act({ type: "claim" });
  }
  return (
    <>
      <button type="button" onClick={() => open(WatchDialog)}>
        <Eye aria-hidden />
        {t("watch.invite")}
      </button>
      {view.you.some((side) => !view.players[side]?.account) && !view.result && (
        <button type="button" onClick={() => open(MoveDialog)}>
          <MonitorSmartphone aria-hidden />
          {t("move")}
        </button>
      )}
      {view.can.includes("claim") && (
        <button type="button" onClick={claim}>
          <Trophy aria-hidden />
          {t("claim")}
        </button>
      )}
    </>
  );
}

export default { Lobby, Seat, Tool, Panel, MenuItems } satisfies PlayExtension;
