import { GraduationCap, Puzzle, X } from "lucide-preact";
import { useState } from "preact/hooks";
import { recordedName } from "../../domain/match/recorded";
import { Prose } from "../../domain/reference/Prose";
import { formatNumber } from "../../lib/i18n";
import { useLoad } from "../../lib/useLoad";
import { Button, confirmed, Page, Problem, Spinner, toast } from "../../ui";
import type {
  CostlyKind,
  OwnMatch,
  PooledRating,
  ProgressView,
  RatedMatch,
} from "../../wire/types";
import { bringBack, collect, leaveOut, loadProgress } from "./api";
import { t } from "./messages";
import { NothingYet } from "./NothingYet";
import { formatDay, RatingChart } from "./RatingChart";
import { MOST_ASKED, WhoAreYou } from "./WhoAreYou";
import "./practice.css";

const KINDS_SHOWN = 8;
const MATCHES_SHOWN = 10;

const formatPr = (pr: number | null) =>
  pr === null ? "–" : formatNumber(pr, { minimumFractionDigits: 1, maximumFractionDigits: 1 });

export default function ProgressPage() {
  const { data, error, reload } = useLoad(
    async () => ({ practice: await collect(), progress: await loadProgress() }),
    [],
  );
  const { practice, progress } = data ?? {};
  const hasMatches = Boolean(progress?.matches.length);
  return (
    <Page title={t("progress")} narrow={!hasMatches} class="progress">
      {error && <Problem error={error} onRetry={reload} />}
      {!data && !error && <Spinner label={t("collecting")} />}
      {practice?.new_reviews.slice(0, MOST_ASKED).map((review) => (
        <WhoAreYou key={review.id} review={review} onAnswer={reload} />
      ))}
      {progress && hasMatches && (
        <div class="progress-columns">
          <Ratings progress={progress} />
          <Kinds kinds={progress.kinds} due={practice?.due ?? 0} />
          <Matches matches={progress.matches} onChange={reload} />
        </div>
      )}
      {practice && !hasMatches && !practice.new_reviews.length && (
        <NothingYet promise={t("how.progress")} />
      )}
      {progress && <LeftOut matches={progress.left_out} onChange={reload} />}
    </Page>
  );
}

function Ratings({ progress }: { progress: ProgressView }) {
  const figure = (name: string, { pr, decisions }: PooledRating) => (
    <div>
      <dt>{name}</dt>
      <dd>
        <strong>{formatPr(pr)}</strong>
        <small>{t("decisions", { count: decisions })}</small>
      </dd>
    </div>
  );
  const { level } = progress.total;
  return (
    <section class="card stack">
      <div class="row">
        <h2>{t("rating")}</h2>
        {level && <span class="badge info">{t(`level.${level}`)}</span>}
      </div>
      <dl class="ratings">
        {figure(t("rating.total"), progress.total)}
        {figure(t("rating.plays"), progress.plays)}
        {figure(t("rating.cube"), progress.cube)}
      </dl>
      <RatingChart matches={progress.matches} />
      <small>
        <Prose text={t("rating.note", { decisions: progress.recent_decisions })} />
      </small>
    </section>
  );
}

function Kinds({ kinds, due }: { kinds: readonly CostlyKind[]; due: number }) {
  const most = kinds[0]?.pr || 1;
  return (
    <section class="card stack kinds-card">
      <h2>{t("kinds")}</h2>
      {!kinds.length && <p>{t("kinds.none")}</p>}
      <ol class="kinds">
        {kinds.slice(0, KINDS_SHOWN).map(({ kind, mistakes, pr, lesson }) => (
          <li key={kind}>
            <strong>{t(`kind.${kind}`)}</strong>
            <span>{t("kinds.cost", { pr: formatPr(pr) })}</span>
            <span class="kind-bar" style={{ width: `${(100 * pr) / most}%` }} />
            {lesson && (
              <a href={`/learn/${lesson.id}`}>
                <GraduationCap aria-hidden /> {lesson.title}
              </a>
            )}
            <small>{t("mistakes", { count: mistakes })}</small>
          </li>
        ))}
      </ol>
      {due > 0 && (
        <Button kind="primary" icon={Puzzle} href="/practice/puzzles">
          {t("due", { count: due })}
        </Button>
      )}
    </section>
  );
}

function Matches({ matches, onChange }: { matches: readonly RatedMatch[]; onChange: () => void }) {
  const [shown, setShown] = useState(MATCHES_SHOWN);
  async function leave({ key }: RatedMatch) {
    const question = {
      title: t("leaveOut"),
      text: t("leaveOut.warning"),
      action: t("leaveOut.confirm"),
    };
    if (await confirmed(question)) leaveOut(key).then(onChange, (error) => toast(error.message));
  }
  return (
    <section class="card stack">
      <h2>{t("list")}</h2>
      <table class="rated-matches">
        <thead>
          <tr>
            <th scope="col">{t("list.opponent")}</th>
            <th scope="col">{t("pr")}</th>
            <th scope="col">{t("list.pooled")}</th>
            <td />
          </tr>
        </thead>
        <tbody>
          {matches
            .slice(-shown)
            .reverse()
            .map((match) => (
              <tr key={match.key}>
                <td>
                  <MatchName match={match} />
                </td>
                <td>{formatPr(match.rating.pr)}</td>
                <td>{formatPr(match.pooled.pr)}</td>
                <td>
                  <Button
                    kind="quiet"
                    icon={X}
                    label={t("leaveOut")}
                    onClick={() => leave(match)}
                  />
                </td>
              </tr>
            ))}
        </tbody>
      </table>
      {matches.length > shown && (
        <Button onClick={() => setShown(matches.length)}>{t("list.all")}</Button>
      )}
    </section>
  );
}

function LeftOut({ matches, onChange }: { matches: readonly OwnMatch[]; onChange: () => void }) {
  if (!matches.length) return null;
  return (
    <details class="card left-out">
      <summary>{t("leftOut", { count: matches.length })}</summary>
      {matches.toReversed().map((match) => (
        <div key={match.key}>
          <p>
            <MatchName match={match} />
          </p>
          <Button
            onClick={() => bringBack(match.key).then(onChange, (error) => toast(error.message))}
          >
            {t("bringBack")}
          </Button>
        </div>
      ))}
    </details>
  );
}

function MatchName({ match }: { match: OwnMatch }) {
  const opponent = recordedName(match.opponent) || t("list.unnamed");
  return (
    <>
      {match.has_review ? <a href={`/review/${match.review}`}>{opponent}</a> : opponent}{" "}
      {match.help_used && <span class="badge">{t("list.helped")}</span>}
      <small>
        {formatDay(match.played)} · {t("decisions", { count: match.rating.decisions })}
      </small>
    </>
  );
}
