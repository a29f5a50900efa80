import { useEffect, useState } from "preact/hooks";
import { cancelJob, describeFailure, isUnderWay, Progress, retryJob } from "../../domain/jobs/jobs";
import { isPassing, usePolling } from "../../domain/jobs/usePolling";
import { formatPercent } from "../../lib/i18n";
import type { PageProps } from "../../lib/routes";
import { useLoad } from "../../lib/useLoad";
import { Page, Problem, Spinner } from "../../ui";
import { ApiError, api } from "../../wire/api";
import type { Review } from "../../wire/types";
import { t } from "./messages";
import { Overview } from "./Overview";
import { Upkeep } from "./Upkeep";
import { Walk } from "./Walk";
import { pairing } from "./words";
import "./review.css";

export default function ReviewPage({ params: { id = "", token }, query }: PageProps) {
  const loaded = useLoad(
    () =>
      token
        ? api.get("/api/shared/{token}/review", { params: { path: { token } } })
        : api.get("/api/reviews/{review_id}", { params: { path: { review_id: id } } }),
    [id, token],
    isPassing,
  );
  const { data: review, error, reload } = loaded;
  const job = review?.listing.job;
  usePolling(loaded, Boolean(review && !review.findings && (!job || isUnderWay(job))), 500);
  // The totals change when a closer look ends. Among the turns, `Looking` sees to that.
  usePolling(loaded, !query.at && isUnderWay(review?.look?.job), 2000);
  useEffect(() => void scrollTo(0, 0), [query.at === undefined]);

  const code = error instanceof ApiError && error.code;
  if (code === "no_hints" || (token && code === "not_found")) {
    const why = !token ? "sealed.text" : code === "no_hints" ? "shared.sealed" : "shared.gone";
    return (
      <Page title={t("title")} narrow>
        <p class="notice info">{t(why)}</p>
      </Page>
    );
  }
  if (!review) {
    return (
      <Page title={t("title")} narrow>
        {error ? <Problem error={error} onRetry={reload} /> : <Spinner />}
      </Page>
    );
  }
  const { listing, findings, look, other_networks } = review;
  if (!findings) return <Waiting review={review} outage={error} reload={reload} />;
  const turn = findings.turns.find(({ at }) => at.join(".") === query.at);
  const shared = { listing, findings, look, otherNetworks: other_networks, outage: error, reload };
  return turn ? <Walk {...shared} turn={turn} /> : <Overview {...shared} />;
}

function Waiting({
  review,
  outage,
  reload,
}: {
  review: Review;
  outage?: Error;
  reload: () => void;
}) {
  const { listing, progress, engine } = review;
  const { job } = listing;
  const [error, setError] = useState<Error>();
  const problem = outage ?? error;

  function change(request: typeof retryJob) {
    setError(undefined);
    if (job) request(job).then(reload, setError);
  }

  return (
    <Page title={pairing(listing)} narrow>
      {job && !isUnderWay(job) ? (
        <Problem
          error={t("waiting.stopped", {
            share: formatPercent(progress, 0),
            cause: job.failure ? describeFailure(job.failure) : t("waiting.cancelled"),
          })}
          onRetry={() => change(retryJob)}
        />
      ) : (
        <div class="card stack">
          <Progress
            share={progress}
            onCancel={listing.shared ? undefined : () => change(cancelJob)}
          >
            {engine.state === "compiling"
              ? t("waiting.compiling")
              : job?.state === "waiting" && !progress
                ? t("job.waiting")
                : t("waiting.progress", { share: formatPercent(progress, 0) })}
          </Progress>
          {job?.failure && <Problem error={describeFailure(job.failure)} />}
          <small>
            {t("waiting.leave")} {job?.kind === "again" && t("again.kept")}
          </small>
        </div>
      )}
      {problem && <Problem error={problem} />}
      {job && !isUnderWay(job) && <Upkeep listing={listing} reload={reload} />}
    </Page>
  );
}
