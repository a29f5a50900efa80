import { CircleHelp, Dices, Microscope, Telescope } from "lucide-preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { DieIcon, opponent, pips } from "../../board";
import { type Reason, toldIn } from "../../domain/advice/advice";
import { Reasons } from "../../domain/advice/Reasons";
import { WhyNot } from "../../domain/advice/WhyNot";
import { describeFailure, isUnderWay, retryJob } from "../../domain/jobs/jobs";
import { isPassing } from "../../domain/jobs/usePolling";
import { SaveButton } from "../../domain/keeping/SaveButton";
import { formatEquity, formatNumber, formatPercent } from "../../lib/i18n";
import { settings } from "../../lib/settings";
import { stored } from "../../lib/stored";
import { useLoad } from "../../lib/useLoad";
import { Button, Problem, Spinner } from "../../ui";
import { api } from "../../wire/api";
import type { CloserLook, Findings, Turn, TurnDetail } from "../../wire/types";
import { Looking } from "./Looking";
import { t } from "./messages";
import type { Reviewed } from "./Overview";
import type { Trying } from "./useTrying";
import { Comments, choiceText, isMistake, Player, TONES } from "./words";

// A roll that gains or loses this much is worth a word.
const NOTABLE_LUCK = 0.3;
// Quick stepping should not ask the coach about every move passed.
const LINGER_MS = 120;

const TURN = "/api/reviews/{review_id}/turns/{game}/{event}";

const showNumbers = stored("review.numbers", false);

interface Props extends Reviewed {
  turn: Turn;
  trying: Trying;
  onFocus: (reason: Reason | null) => void;
}

export function TurnPanel({ listing, findings, look, turn, trying, reload, onFocus }: Props) {
  const path = { review_id: listing.id, game: turn.at[0], event: turn.at[1] };
  const detail = useDetail(turn.best && !turn.forced ? path : null, listing.shared, findings);
  const [failure, setFailure] = useState<Error>();
  const [hasAsked, setHasAsked] = useState(false);
  const error = failure ?? detail.error;
  const score = findings.games[turn.at[0]]?.score;
  const looking = isUnderWay(look?.job);
  const { trial } = trying;
  const reasons = trial ? trial.data && toldIn(trial.data) : detail.data?.reasons;
  const isOwn = Boolean(detail.data) && !listing.shared;
  const isLookHere = look?.at.join() === turn.at.join();

  function change(request: Promise<unknown>) {
    setFailure(undefined);
    request.then(reload, setFailure);
  }

  function lookCloser(method: CloserLook["method"]) {
    const started = api.post(`${TURN}/looks`, { params: { path }, body: { method } });
    change(started.then(() => setHasAsked(true)));
  }

  useEffect(() => {
    if (hasAsked && !look) showNumbers.value = true;
  }, [findings]);

  return (
    <section class="card review-turn">
      <h2>
        <Player listing={listing} side={turn.side} />
        {turn.dice?.map((value, i) => (
          <DieIcon key={i} value={value} color={turn.side} />
        ))}
        {!trial && <Verdict turn={turn} />}
      </h2>
      {trial ? <WhyNot trial={trial} /> : <Choices turn={turn} />}
      {trial?.data && trial.data.played?.name !== trial.data.best.name && (
        <dl class="review-choices">
          <dt class="best">{t("best")}</dt>
          <dd>{trial.data.best.name}</dd>
        </dl>
      )}
      {turn.withheld && <p class="notice info">{t("withheld")}</p>}
      {reasons && <Reasons reasons={reasons} onFocus={onFocus} />}
      {isOwn && turn.kind === "play" && (
        <div class="review-tools">
          <Button icon={trial ? undefined : CircleHelp} onClick={trying.toggle}>
            {t(trial ? "whyNot.done" : "whyNot")}
          </Button>
        </div>
      )}
      {detail.data === undefined && !error && <Spinner />}
      {error && <Problem error={error} onRetry={failure ? undefined : detail.reload} />}
      <small>
        {t("game", { number: turn.at[0] + 1 })}
        {score && findings.length !== 1 && ` · ${score[turn.side]}–${score[opponent(turn.side)]}`}
        {` · ${t("pips", { own: pips(turn.board, turn.side), other: pips(turn.board, opponent(turn.side)) })}`}
        {turn.luck !== null && !settings.plain.value && ` · ${luckText(turn.luck)}`}
      </small>
      <Comments title={t("comments")} texts={turn.comments} />
      {detail.data && <Numbers detail={detail.data} reviewedBy={listing.network} />}
      {look?.job.failure && !looking && isLookHere && (
        <Problem
          error={describeFailure(look.job.failure)}
          onRetry={() => change(retryJob(look.job))}
        />
      )}
      <div class="review-tools">
        {detail.data && isOwn && (
          <>
            <Button
              icon={Telescope}
              data-commits
              disabled={looking || !detail.data.may_deepen}
              onClick={() => lookCloser("deeper")}
            >
              {t("deeper")}
            </Button>
            <Button
              icon={Dices}
              data-commits
              disabled={looking || Boolean(detail.data.rollout_games)}
              onClick={() => lookCloser("rollout")}
            >
              {t("rollout")}
            </Button>
          </>
        )}
        <Button icon={Microscope} href={`/analysis?id=${encodeURIComponent(turn.xgid)}`}>
          {t("analyse")}
        </Button>
        <SaveButton
          xgid={turn.xgid}
          turn={turn.best && !listing.shared ? { review: listing.id, at: turn.at } : undefined}
        />
      </div>
      {look && looking && <Looking look={look} isHere={isLookHere} onEnd={reload} />}
    </section>
  );
}

/** Its data is null where there is nothing to ask. New findings may hold a new verdict. */
function useDetail(
  path: { review_id: string; game: number; event: number } | null,
  isShared: boolean,
  findings: Findings,
) {
  const shown = useRef(true);
  useEffect(
    () => () => {
      shown.current = false;
    },
    [],
  );
  const detail = useLoad(
    async () => {
      if (path) await new Promise((resume) => setTimeout(resume, LINGER_MS));
      if (!path || !shown.current) return null;
      const { review_id: token, ...at } = path;
      return isShared
        ? api.get("/api/shared/{token}/turns/{game}/{event}", {
            params: { path: { token, ...at } },
          })
        : api.get(TURN, { params: { path } });
    },
    [JSON.stringify(path)],
    isPassing,
  );
  const first = useRef(findings);
  useEffect(() => {
    if (findings !== first.current) detail.reload();
  }, [findings]);
  return detail;
}

function luckText(luck: number): string {
  const kind = luck >= NOTABLE_LUCK ? "lucky" : luck <= -NOTABLE_LUCK ? "unlucky" : "plain";
  return t(`luck.${kind}`, { luck: formatEquity(luck) });
}

function Verdict({ turn }: { turn: Turn }) {
  if (turn.illegal) return <span class="badge warn">{t("label.illegal")}</span>;
  if (turn.forced) return <span class="badge">{t("label.forced")}</span>;
  if (!turn.best) return null;
  const isBest = turn.loss < 0.0005;
  const loss = settings.plain.value ? "" : ` ${formatEquity(-turn.loss)}`;
  return (
    <span class={`badge ${TONES[turn.label]}`}>
      {isBest ? t("best") : t(`label.${turn.label}`) + loss}
    </span>
  );
}

function Choices({ turn }: { turn: Turn }) {
  const better = turn.best && turn.loss >= 0.0005 ? turn.best : null;
  const hasArrows = isMistake(turn) && turn.kind === "play";
  return (
    <dl class="review-choices">
      <dt class={hasArrows ? "made" : undefined}>{t("played")}</dt>
      <dd>{choiceText(turn.made)}</dd>
      {better && (
        <>
          <dt class={hasArrows ? "best" : undefined}>{t("best")}</dt>
          <dd>{choiceText(better)}</dd>
        </>
      )}
    </dl>
  );
}

function Numbers({ detail, reviewedBy }: { detail: TurnDetail; reviewedBy: string | null }) {
  const { alternatives, cube, plies, rollout_games, judge, network } = detail;
  const method = [
    rollout_games ? t("rolledOut", { count: rollout_games }) : t("plies", { plies }),
    judge === "large" && t("largeJudge"),
    network !== reviewedBy && t("network", { network: network ?? "" }),
  ];
  return (
    <details
      open={showNumbers.value}
      onToggle={({ currentTarget }) => {
        showNumbers.value = currentTarget.open;
      }}
    >
      <summary>
        {t("numbers")} <small>{method.filter(Boolean).join(" · ")}</small>
      </summary>
      <table class="review-numbers">
        <thead>
          <tr>
            <th>{t("column.choice")}</th>
            <th>{t("column.wins")}</th>
            <th>{t("column.equity")}</th>
          </tr>
        </thead>
        <tbody>
          {alternatives.map((option, rank) => (
            <tr key={option.name} class={option.made ? "made" : undefined}>
              <td>
                {choiceText(option)}
                {option.made && <small>{t("played")}</small>}
              </td>
              <td>
                {formatPercent(option.chances.win)}
                <small>
                  {formatPercent(option.chances.win_gammon, 0)} /{" "}
                  {formatPercent(option.chances.lose_gammon, 0)}
                </small>
              </td>
              <td>
                {formatEquity(option.equity)}
                <small>
                  {rank > 0 && formatEquity(-option.loss)}
                  {option.standard_error
                    ? ` ±${formatNumber(option.standard_error, { minimumFractionDigits: 3 })}`
                    : ""}
                </small>
              </td>
            </tr>
          ))}
        </tbody>
      </table>
      <small>
        {t("column.gammons")}{" "}
        {cube &&
          t("cubeEquities", {
            held: formatEquity(cube[0]),
            taken: formatEquity(cube[1]),
            passed: formatEquity(cube[2]),
          })}
      </small>
    </details>
  );
}
