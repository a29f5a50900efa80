import { ScanSearch, Trash2 } from "lucide-preact";
import { useState } from "preact/hooks";
import { opponent } from "../../board";
import { lengthName, levelName, playerName } from "../../domain/match/names";
import { language } from "../../lib/i18n";
import { useLoad } from "../../lib/useLoad";
import { Button, confirmed, Problem, toast } from "../../ui";
import { api } from "../../wire/api";
import type { MatchList, MatchSummary } from "../../wire/types";
import { t } from "./messages";
import { earlyEnd } from "./words";

const FIRST_PAGE = 4;
const LATER_PAGES = 20;

function opponents(match: MatchSummary): string {
  const [me = "white"] = match.you;
  const name = playerName(match, opponent(me));
  if (match.mode === "device")
    return `${playerName(match, "white")} – ${playerName(match, "black")}`;
  if (!match.players[opponent(me)]) return t("list.invitation");
  const level = match.players[opponent(me)]?.level;
  return level ? `${name} · ${levelName(level)}` : name;
}

function Standing({ match }: { match: MatchSummary }) {
  const { result, mode } = match;
  if (match.your_turn && mode !== "device") {
    return <span class="badge info">{t("list.yourTurn")}</span>;
  }
  if (!result) return null;
  const { winner, ending } = result;
  if (!winner) {
    return <span class="badge">{t(ending === "abandoned" ? "list.calledOff" : "list.level")}</span>;
  }
  if (mode === "device") return null; // its winner is named in the row, where a long name fits
  const won = match.you.includes(winner);
  return <span class={won ? "badge good" : "badge"}>{t(won ? "list.won" : "list.lost")}</span>;
}

function Row({ match, onRemove }: { match: MatchSummary; onRemove: () => void }) {
  const [me = "white"] = match.you;
  const winner = match.mode === "device" && match.result?.winner;
  const details = [
    winner && t("list.winner", { name: playerName(match, winner) }),
    lengthName(match.length),
    match.length !== 1 && `${match.score[me]}–${match.score[opponent(me)]}`,
    earlyEnd(match),
    match.helped.length > 0 && t("list.helped"),
    new Date(match.updated).toLocaleDateString(language.value, { day: "numeric", month: "short" }),
  ];
  const live = match.mode === "online" && match.status === "playing";
  return (
    <li>
      <a href={`/match/${match.id}`}>
        <span>
          <strong>{opponents(match)}</strong>
          <small>{details.filter(Boolean).join(" · ")}</small>
        </span>
        <Standing match={match} />
      </a>
      {match.result && match.result.ending !== "abandoned" && (
        <Button
          kind="quiet"
          icon={ScanSearch}
          label={t("list.review")}
          href={`/review/match/${match.id}`}
        />
      )}
      {!live && <Button kind="quiet" icon={Trash2} label={t("list.remove")} onClick={onRemove} />}
    </li>
  );
}

/** This browser's unfinished or finished matches. It draws nothing when there are none. */
export function Matches({ finished }: { finished: boolean }) {
  const [older, setOlder] = useState<MatchList | null>(null);
  const page = (limit: number, offset: number) =>
    api.get("/api/matches", { params: { query: { finished, limit, offset } } });
  const { data, error, reload } = useLoad(() => page(FIRST_PAGE, 0), [finished]);

  if (error) return finished ? null : <Problem error={error} onRetry={reload} />;
  if (!data?.matches.length) return null;
  const matches = [...data.matches, ...(older?.matches ?? [])];
  const complain = (error: Error) => toast(error.message);

  const showMore = () =>
    page(LATER_PAGES, matches.length).then(
      (next) => setOlder({ ...next, matches: [...(older?.matches ?? []), ...next.matches] }),
      complain,
    );
  const remove = async (match: MatchSummary) => {
    const text = t("list.remove.text", { match: opponents(match) });
    if (!(await confirmed({ title: t("list.remove"), text, action: t("list.remove") }))) return;
    api.delete("/api/matches/{match_id}", { params: { path: { match_id: match.id } } }).then(() => {
      setOlder(null);
      reload();
    }, complain);
  };

  return (
    <section class={`card home-matches ${finished ? "" : "open"}`}>
      <h2>{t(finished ? "list.finished" : "list.open")}</h2>
      <ul>
        {matches.map((match) => (
          <Row key={match.id} match={match} onRemove={() => remove(match)} />
        ))}
      </ul>
      {(older ?? data).more && (
        <Button kind="quiet" onClick={showMore}>
          {t("list.more")}
        </Button>
      )}
    </section>
  );
}
