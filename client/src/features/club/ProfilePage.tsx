import { Swords } from "lucide-preact";
import { useState } from "preact/hooks";
import { ClubPage } from "../../domain/club/ClubPage";
import { lengthName } from "../../domain/match/names";
import type { PageProps } from "../../lib/routes";
import { useLoad } from "../../lib/useLoad";
import { useTask } from "../../lib/useTask";
import { Button, Problem, Spinner } from "../../ui";
import { account, signUpPath } from "../../wire/account";
import { api } from "../../wire/api";
import type { Profile, RatedResult, RatedResults } from "../../wire/types";
import { formatDay, HistoryChart } from "./HistoryChart";
import { t } from "./messages";
import { PlayerLink } from "./PlayerLink";
import { formatChange, formatPr, formatRating } from "./words";
import "./club.css";

function Figures({ standing, best }: Profile) {
  if (!standing) return <p>{t("profile.unrated")}</p>;
  const figures = [
    [t("rating"), formatRating(standing.rating)],
    [t("pr"), formatPr(standing.pr)],
    [t("place"), standing.place],
    [t("record"), `${standing.wins}–${standing.losses}`],
    [t("best"), formatRating(best ?? standing.rating)],
    [t("experience"), standing.experience],
  ];
  return (
    <dl class="club-figures">
      {figures.map(([name, value]) => (
        <div key={name}>
          <dt>{name}</dt>
          <dd>{value}</dd>
        </div>
      ))}
    </dl>
  );
}

function Rivals({ rivals }: Profile) {
  if (!rivals.length) return null;
  return (
    <section class="card stack">
      <h2>{t("rivals")}</h2>
      <table class="club-table">
        <thead>
          <tr>
            <th class="club-name">{t("opponent")}</th>
            <th>{t("record")}</th>
          </tr>
        </thead>
        <tbody>
          {rivals.map(({ name, wins, losses }) => (
            <tr key={name}>
              <td class="club-name">
                <PlayerLink name={name} />
              </td>
              <td>
                {wins}–{losses}
              </td>
            </tr>
          ))}
        </tbody>
      </table>
    </section>
  );
}

function ResultRow({ result }: { result: RatedResult }) {
  const { opponent, match_id, won } = result;
  const outcome = t(won ? "won" : "lost");
  return (
    <tr>
      <td class="club-name">
        {opponent === null ? t("deleted") : <PlayerLink name={opponent} />}
        <small>
          {lengthName(result.length)} · {formatDay(result.ended)}
        </small>
      </td>
      <td>{formatPr(result.pr)}</td>
      <td>
        {match_id ? <a href={`/match/${match_id}`}>{outcome}</a> : outcome}
        <small class={won ? "club-gain" : "club-loss"}>{formatChange(result.change)}</small>
      </td>
    </tr>
  );
}

function Results(profile: Profile) {
  const [{ results, before }, setShown] = useState<RatedResults>(profile);
  const { busy, error, run } = useTask();
  async function showOlder(before: number): Promise<void> {
    const query = { name: profile.name, before };
    const older = await api.get("/api/profile/results", { params: { query } });
    setShown({ ...older, results: [...results, ...older.results] });
  }
  if (!results.length) return null;
  return (
    <section class="card stack">
      <h2>{t("results")}</h2>
      <table class="club-table">
        <thead>
          <tr>
            <th class="club-name">{t("opponent")}</th>
            <th>{t("pr")}</th>
            <th>{t("result")}</th>
          </tr>
        </thead>
        <tbody>
          {results.map((result) => (
            <ResultRow key={`${result.ended}/${result.rating}`} result={result} />
          ))}
        </tbody>
      </table>
      {error && <Problem error={error} />}
      {before !== null && (
        <Button kind="quiet" disabled={busy} onClick={() => run(() => showOlder(before))}>
          {t("older")}
        </Button>
      )}
    </section>
  );
}

function Overview(profile: Profile) {
  const { name, joined, is_you, against_you: met, history } = profile;
  const challenge = `/online?opponent=${encodeURIComponent(name)}`;
  return (
    <section class="card stack">
      <Figures {...profile} />
      <HistoryChart history={history} />
      <div class="row club-meeting">
        <span>
          {met && <p>{t("againstYou", { own: met.losses, their: met.wins })}</p>}
          <small>{t("joined", { day: formatDay(joined) })}</small>
        </span>
        {!is_you && (
          <Button
            kind="primary"
            icon={Swords}
            href={account.value ? challenge : signUpPath(challenge)}
          >
            {t(account.value ? "challenge" : "challenge.signIn")}
          </Button>
        )}
      </div>
    </section>
  );
}

export default function ProfilePage({ query: { name = "" } }: PageProps) {
  const { data, error } = useLoad(
    () => api.get("/api/profile", { params: { query: { name } } }),
    [name],
  );
  return (
    <ClubPage title={data?.name ?? t("player")}>
      {error && <Problem error={error} />}
      {!data && !error && <Spinner />}
      {data && (
        <>
          <Overview {...data} />
          <div class="club-columns">
            <Results key={data.name} {...data} />
            <Rivals {...data} />
          </div>
          {data.standing && <small>{t("pr.text")}</small>}
        </>
      )}
    </ClubPage>
  );
}
