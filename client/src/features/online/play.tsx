import { Eye, MessageCircle, MonitorSmartphone, Trophy } from "lucide-preact";
import { useState } from "preact/hooks";
import { opponent } from "../../board";
import { describeLeaving } from "../../domain/match/ending";
import type { PlayContext, PlayExtension } from "../../domain/match/extension";
import { playerName } from "../../domain/match/names";
import { minutesAndSeconds, useTicker } from "../../lib/useTicker";
import { Button, Dialog, openOverlay, toast } from "../../ui";
import type { MatchView, Phrase } from "../../wire/types";
import { MoveDialog, SignInThereDialog, WatchDialog } from "./dialogs";
import { Lobby } from "./Lobby";
import { t } from "./messages";
import { useNewsOfRematch } from "./rematch";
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
  useNewsOfRematch(view);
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
    if (!connection.say(phrase)) toast(t("say.unsent"));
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

function Readiness({ view, connection }: PlayContext) {
  const latest = connection.latest();
  const ready = latest?.view.ready;
  useTicker(Boolean(ready), 500);
  if (!ready) return null;
  const isAwaited = view.you.includes(opponent(ready.color));
  const name = playerName(view, isAwaited ? ready.color : opponent(ready.color));
  return (
    <p class="notice">
      <span>
        <span role="status">{t(isAwaited ? "ready.awaited" : "ready.waiting", { name })}</span>{" "}
        <b role="timer">{minutesAndSeconds(ready.starts_in - latest.age)}</b>
      </span>
    </p>
  );
}

/** Only a match is won by a claim. A session goes by its score. */
const claimTitle = ({ game }: MatchView) => t(game.length ? "claim" : "claim.session");

function Claim({ view, act }: PlayContext) {
  const [own] = view.you;
  const [waitedAt, setWaitedAt] = useState<number>();
  if (!own || !view.can.includes("claim") || waitedAt === view.seq) return null;
  return (
    <div class="notice warn" role="alert">
      <span>
        {t("claim.text", { name: playerName(view, opponent(own)) })}{" "}
        {!view.game.length && describeLeaving(view, opponent(own))}
      </span>
      <span class="row">
        <Button kind="primary" onClick={() => act({ type: "claim" })}>
          {claimTitle(view)}
        </Button>
        <Button onClick={() => setWaitedAt(view.seq)}>{t("claim.wait")}</Button>
      </span>
    </div>
  );
}

function Panel(context: PlayContext) {
  return context.view.clock ? <Readiness {...context} /> : <Claim {...context} />;
}

function MenuItems({ view, act, close }: PlayContext & { close: () => void }) {
  if (view.mode !== "online") return null;
  const isAccount = view.you.some((side) => view.players[side]?.account);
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
      {view.you.length > 0 && !view.result && (
        <button type="button" onClick={() => open(isAccount ? SignInThereDialog : MoveDialog)}>
          <MonitorSmartphone aria-hidden />
          {t("move")}
        </button>
      )}
      {view.can.includes("claim") && (
        <button type="button" onClick={claim}>
          <Trophy aria-hidden />
          {t(view.game.length ? "claim" : "claim.absent")}
        </button>
      )}
    </>
  );
}

export default { Lobby, Seat, Tool, Panel, MenuItems } satisfies PlayExtension;
