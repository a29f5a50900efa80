import { Plus } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";
import { opponent } from "../../board";
import { ClubPage } from "../../domain/club/ClubPage";
import { playerName } from "../../domain/match/names";
import { usePolling } from "../../lib/usePolling";
import { Button, Problem, Spinner } from "../../ui";
import { api } from "../../wire/api";
import type {
  CorrespondenceTurn,
  EndedMatch,
  LobbyView,
  PostedMatch,
  Side,
} from "../../wire/types";
import { t } from "./messages";
import { inbox, lookAgain, ownTurns } from "./state";
import { describeTerms, formatRating, otherSide, timeLeft } from "./words";
import "./club.css";

const LOOK_SECONDS = 5;

function Name({ match, side }: { match: PostedMatch; side: Side }) {
  const rating = match.ratings[side];
  return (
    <>
      <bdi>{playerName(match, side)}</bdi>{" "}
      <small>{rating === null ? t("guest") : formatRating(rating)}</small>
    </>
  );
}

interface RowProps {
  match: PostedMatch;
  /** Shows both players, and not only the other one. */
  both?: boolean;
  badge: string;
  tone?: string;
}

function Row({ match, both, badge, tone = "" }: RowProps) {
  const other = both ? "black" : otherSide(match);
  const hasScore = match.length !== 1 && match.score.white + match.score.black > 0;
  return (
    <li>
      <a href={`/match/${match.id}`}>
        <span>
          <strong>
            {both && (
              <>
                <Name match={match} side="white" /> –{" "}
              </>
            )}
            {match.players[other] ? <Name match={match} side={other} /> : t("unanswered")}
          </strong>
          <small>
            {hasScore && `${match.score[opponent(other)]}–${match.score[other]} · `}
            {describeTerms(match)}
          </small>
        </span>
        <span class={`badge ${tone}`}>{badge}</span>
      </a>
    </li>
  );
}

interface ListProps {
  title: string;
  rows: ComponentChildren[];
  /** Without it, an empty list is left out. */
  empty?: string;
  children?: ComponentChildren;
}

function List({ title, rows, empty, children }: ListProps) {
  if (!rows.length && !empty) return null;
  return (
    <section class="card club-list">
      <h2>{title}</h2>
      {rows.length ? <ul>{rows}</ul> : <p class="muted">{empty}</p>}
      {children}
    </section>
  );
}

function turnRow({ match, your_turn, seconds_left }: CorrespondenceTurn) {
  const tone = !your_turn ? "" : seconds_left < 12 * 3600 ? "warn" : "info";
  return <Row key={match.id} match={match} tone={tone} badge={timeLeft(seconds_left)} />;
}

function resultRow({ match, result: { winner, ending } }: EndedMatch) {
  const outcome = winner && match.you.includes(winner) ? "won" : "lost";
  const tone = !winner ? "" : outcome === "won" ? "good" : "bad";
  const badge = t(
    !winner ? "calledOff" : ending === "timeout" ? `own.${outcome}.time` : `own.${outcome}`,
  );
  return <Row key={match.id} match={match} tone={tone} badge={badge} />;
}

function Own() {
  if (!inbox.value) return null;
  const { challenges, accepted, correspondence, ended } = inbox.value;
  const calls = [...accepted, ...challenges].map((match) => (
    <Row key={match.id} match={match} tone="good" badge={t(match.you.length ? "play" : "see")} />
  ));
  return (
    <>
      <List title={t("forYou")} rows={calls} />
      <List title={t("yourTurn")} rows={ownTurns().map(turnRow)} />
      <List
        title={t("theirTurn")}
        rows={correspondence.filter((turn) => !turn.your_turn).map(turnRow)}
      />
      <List title={t("ended")} rows={ended.map(resultRow)} />
    </>
  );
}

export default function LobbyPage() {
  const [lobby, setLobby] = useState<LobbyView>();
  const [error, setError] = useState<Error>();
  useEffect(lookAgain, []);
  usePolling(async () => {
    await api.get("/api/lobby").then((view) => {
      setLobby(view);
      setError(undefined);
    }, setError);
    return LOOK_SECONDS;
  }, []);

  return (
    <ClubPage title={t("title")}>
      {error && <Problem error={error} />}
      {!lobby && !error && <Spinner />}
      {lobby && (
        <div class="club-columns">
          <Own />
          <List
            title={t("open")}
            empty={t("open.none")}
            rows={lobby.challenges.map((match) => (
              <Row
                key={match.id}
                match={match}
                tone={match.you.length ? "" : "good"}
                badge={t(match.you.length ? "yours" : "play")}
              />
            ))}
          >
            <Button kind="primary" icon={Plus} href="/online?for=lobby">
              {t("open.new")}
            </Button>
          </List>
          <List
            title={t("live")}
            empty={t("live.none")}
            rows={lobby.live.map((match) => (
              <Row
                key={match.id}
                match={match}
                both
                badge={t(match.you.length ? "yours" : "watch")}
              />
            ))}
          />
        </div>
      )}
    </ClubPage>
  );
}
