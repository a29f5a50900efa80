import { Hourglass, SkipForward, X } from "lucide-preact";
import { useEffect } from "preact/hooks";
import { COLORS } from "../../board";
import type { PlayContext, PlayExtension } from "../../domain/match/extension";
import { playerName } from "../../domain/match/names";
import { profilePath, useStakes } from "../../domain/match/stakes";
import { stored } from "../../lib/stored";
import { useTicker } from "../../lib/useTicker";
import { Button } from "../../ui";
import type { GameResult, MatchView, Side } from "../../wire/types";
import { t } from "./messages";
import { isPlayingLive, lookAgain, ownTurns } from "./state";
import { formatChange, formatRating, timeLeft } from "./words";
import "./play.css";

const GAMES_KEPT = 50;
const gamesNoted = stored<string[]>("gamesNoted", []);

function useNewsFrom({
  id,
  you,
  mode,
  days,
  status,
  seq,
  public: isPublic,
  dice,
}: MatchView): void {
  const isLive = mode === "online" && you.length > 0 && status === "playing" && !days;
  const shares = dice.shares.filter((share) => share.entropy).length;
  useEffect(() => {
    isPlayingLive.value = isLive;
    return () => (isPlayingLive.value = false);
  }, [isLive]);
  useEffect(() => {
    const isPosted = isPublic && status === "inviting";
    if (you.length && (days || isPosted)) lookAgain();
  }, [id, status, days && seq, shares]);
}

function Lobby({ view }: PlayContext) {
  useNewsFrom(view);
  return null;
}

function Seat({ view, side }: PlayContext & { side: Side }) {
  const stakes = useStakes(view);
  const isAwaited = Boolean(view.days) && !view.result && view.game.actor === side;
  useTicker(isAwaited, 30_000);
  if (!isAwaited || !stakes || stakes.seconds_left === null) return null;
  return (
    <span class="badge info" role="timer" title={t("deadline")}>
      <Hourglass aria-hidden />
      {timeLeft(stakes.seconds_left - (Date.now() - stakes.at) / 1000)}
    </span>
  );
}

/** The next game begins by itself, so a player may never have seen the last one end. */
function LastGame({ view, game, last }: { view: MatchView; game: string; last: GameResult }) {
  function note(): void {
    const others = gamesNoted.peek().filter((each) => each !== game);
    gamesNoted.value = [...others, game].slice(-GAMES_KEPT);
  }
  useEffect(() => note, []);
  const name = playerName(view, last.winner);
  return (
    <p class="notice club-last-game">
      {t("lastGame", { number: view.results.length, name, count: last.points })}
      <Button kind="quiet" icon={X} label={t("lastGame.hide")} onClick={note} />
    </p>
  );
}

function Panel({ view }: PlayContext) {
  useNewsFrom(view);
  const [game, last] = [`${view.id}/${view.results.length}`, view.results.at(-1)];
  const isUnderWay = view.days && view.you.length && !view.result && !view.game.result;
  if (!isUnderWay || !last || gamesNoted.value.includes(game)) return null;
  return <LastGame key={game} view={view} game={game} last={last} />;
}

function Tool({ view }: PlayContext) {
  const others = ownTurns().filter(({ match }) => match.id !== view.id);
  const isDone = view.result || (view.game.actor && !view.you.includes(view.game.actor));
  if (!view.days || !view.you.length || !isDone || !others[0]) return null;
  const label = t("nextTurn", { number: others.length });
  return (
    <Button icon={SkipForward} label={label} href={`/match/${others[0].match.id}`}>
      {others.length}
    </Button>
  );
}

function Ending({ view }: PlayContext) {
  const stakes = useStakes(view);
  if (!view.result || !stakes) return null;
  const lines = COLORS.flatMap((side) => {
    const [rating, change, name] = [
      stakes.ratings[side],
      stakes.changes[side],
      view.players[side]?.name,
    ];
    if (rating === null || change === null || !name) return [];
    return (
      <p key={side}>
        <a href={profilePath(name)}>
          <bdi>{name}</bdi>
        </a>
        <b>{formatRating(rating)}</b>
        <span class={`badge ${change > 0 ? "good" : "bad"}`}>{formatChange(change)}</span>
      </p>
    );
  });
  if (!lines.length) return null;
  return (
    <section class="club-changes" aria-label={t("changes")}>
      {lines}
    </section>
  );
}

export default { Lobby, Seat, Tool, Panel, Ending } satisfies PlayExtension;
