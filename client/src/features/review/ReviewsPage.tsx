import { FileUp } from "lucide-preact";
import { useEffect, useState } from "preact/hooks";
import { useLocation } from "preact-iso/router";
import { useLoad } from "../../lib/useLoad";
import { Page, Problem, Spinner } from "../../ui";
import { api, asFile } from "../../wire/api";
import type { ReviewListing } from "../../wire/types";
import { dragging, dropped } from "./dropping";
import { t } from "./messages";
import { usePolling } from "./usePolling";
import { dateOf, formatPr, Player } from "./words";
import "./review.css";

const MOST_BYTES = 32_000_000;

export default function ReviewsPage() {
  const { route } = useLocation();
  const list = useLoad(() => api.get("/api/reviews"), []);
  const [sending, setSending] = useState(false);
  const [failures, setFailures] = useState<string[]>([]);
  const reviews = list.data?.reviews;
  usePolling(list, Boolean(reviews?.some((review) => !review.players[0].summary)), 1500);

  async function send(files: readonly File[]) {
    setSending(true);
    setFailures([]);
    for (const file of files) {
      try {
        if (file.size > MOST_BYTES) throw new Error(t("upload.tooLarge"));
        const { id, position } = await api.post("/api/reviews", asFile(file));
        if (files.length === 1) {
          return route(position ? `/analysis?id=${encodeURIComponent(position)}` : `/review/${id}`);
        }
        if (position) throw new Error(t("upload.onlyPosition"));
      } catch (error) {
        setFailures((earlier) => [...earlier, `${file.name}: ${(error as Error).message}`]);
      }
    }
    setSending(false);
    list.reload();
  }

  useEffect(() => {
    if (!dropped.value.length) return;
    send(dropped.value);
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
            send([...(input.files ?? [])]);
            input.value = "";
          }}
        />
      </label>
      {sending && <Spinner label={t("upload.sending")} />}
      {failures.map((failure) => (
        <Problem key={failure} error={failure} />
      ))}
      {list.error && <Problem error={list.error} onRetry={list.reload} />}
      {reviews?.length === 0 && <p class="muted">{t("list.empty")}</p>}
      {reviews && reviews.length > 0 && (
        <section class="stack">
          <h2>{t("list.yours")}</h2>
          {reviews.map((review) => (
            <Entry key={review.id} listing={review} />
          ))}
        </section>
      )}
    </Page>
  );
}

function Entry({ listing }: { listing: ReviewListing }) {
  return (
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
        <small>{dateOf(listing)}</small>
        {!listing.players[0].summary && <span class="badge info">{t("underWay")}</span>}
      </span>
    </a>
  );
}
