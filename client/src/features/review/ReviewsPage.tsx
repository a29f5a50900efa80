import { FileUp, Trash2 } from "lucide-preact";
import { useEffect, useState } from "preact/hooks";
import { isUnderWay } from "../../domain/jobs/jobs";
import { usePolling } from "../../domain/jobs/usePolling";
import type { PageProps } from "../../lib/routes";
import { useLateRoute } from "../../lib/useLateRoute";
import { useLoad } from "../../lib/useLoad";
import { Button, Page, Problem, Spinner, toast } from "../../ui";
import { api, asFile } from "../../wire/api";
import type { JobView, ReviewListing } from "../../wire/types";
import { Batch } from "./Batch";
import { dragging, dropped } from "./dropping";
import { t } from "./messages";
import { removeReview } from "./remove";
import { faultOf, send } from "./sending";
import { factsOf, formatPr, Player, pairing } from "./words";
import "./review.css";

const PAGE_SIZE = 30;

export default function ReviewsPage({ query: { before } }: PageProps) {
  const route = useLateRoute();
  const list = useLoad(
    () => api.get("/api/reviews", { params: { query: { limit: PAGE_SIZE, before } } }),
    [before],
    () => true,
  );
  const [reading, setReading] = useState(false);
  const [failure, setFailure] = useState<string>();
  const { reviews, next } = list.data ?? {};
  usePolling(list, Boolean(reviews?.some((review) => isUnderWay(review.job))), 1500);
  useEffect(() => void scrollTo(0, 0), [before]);

  async function open(file: File) {
    setReading(true);
    try {
      const fault = faultOf(file);
      if (fault) throw new Error(fault);
      const { id, position, repeated, continued } = await api.post("/api/reviews", asFile(file));
      if (repeated || continued) toast(t(repeated ? "upload.repeated" : "upload.continued"));
      route(position ? `/analysis?id=${encodeURIComponent(position)}` : `/review/${id}`);
    } catch (error) {
      setFailure(`${file.name}: ${(error as Error).message}`);
      setReading(false);
    }
  }

  function take(files: readonly File[]) {
    setFailure(undefined);
    if (files.length > 1 || files[0]?.name.toLowerCase().endsWith(".zip")) send(files);
    else if (files[0]) open(files[0]);
  }

  useEffect(() => {
    if (!dropped.value.length) return;
    take(dropped.value);
    dropped.value = [];
  }, [dropped.value]);

  return (
    <Page title={t("list.title")} narrow>
      <p class="muted">{t("list.intro")}</p>
      <label class={`review-drop ${dragging.value ? "over" : ""}`}>
        <FileUp aria-hidden />
        <strong>{t("upload.choose")}</strong>
        <small>{t("upload.formats")}</small>
        <input
          type="file"
          class="visually-hidden"
          multiple
          onChange={({ currentTarget: input }) => {
            take([...(input.files ?? [])]);
            input.value = "";
          }}
        />
      </label>
      {reading && <Spinner label={t("upload.sending")} />}
      {failure && <Problem error={failure} />}
      <Batch onChange={list.reload} />
      {list.error && <Problem error={list.error} onRetry={list.reload} />}
      {reviews?.length === 0 && !before && <p class="muted">{t("list.empty")}</p>}
      {reviews && reviews.length > 0 && (
        <section class="stack">
          <h2>{t("list.yours")}</h2>
          {reviews.map((review) => (
            <Entry key={review.id} listing={review} onRemoved={list.reload} />
          ))}
        </section>
      )}
      {(before || next) && (
        <nav class="row review-pages" aria-label={t("list.pages")}>
          {before && <Button href="/review">{t("list.newest")}</Button>}
          {next && <Button href={`/review?before=${next}`}>{t("list.older")}</Button>}
        </nav>
      )}
    </Page>
  );
}

function Entry({ listing, onRemoved }: { listing: ReviewListing; onRemoved: () => void }) {
  return (
    <div class="review-listed">
      <a class="card review-entry" href={`/review/${listing.id}`}>
        {listing.players.map(({ side, summary }) => (
          <span key={side}>
            <Player listing={listing} side={side} />
            {summary && (
              <>
                <small>{summary.total.level && t(`level.${summary.total.level}`)}</small>
                <b>{t("prOf", { pr: formatPr(summary.total.pr) })}</b>
              </>
            )}
          </span>
        ))}
        <span>
          <small>{factsOf(listing)}</small>
          {listing.sealed && <span class="badge">{t("sealed")}</span>}
          {listing.job &&
            !listing.sealed &&
            (isUnderWay(listing.job) || !listing.players[0].summary) && (
              <Standing job={listing.job} />
            )}
        </span>
      </a>
      <Button
        kind="quiet"
        icon={Trash2}
        label={t("remove.named", { pairing: pairing(listing) })}
        onClick={async () => (await removeReview(listing)) && onRemoved()}
      />
    </div>
  );
}

function Standing({ job }: { job: JobView }) {
  if (job.state === "failed") return <span class="badge bad">{t("job.failed")}</span>;
  if (job.state === "cancelled") return <span class="badge">{t("job.cancelled")}</span>;
  const hasBegun = job.state === "running" || job.progress > 0;
  return <span class="badge info">{t(hasBegun ? "underWay" : "job.waiting")}</span>;
}
