import { useEffect } from "preact/hooks";
import { formatPercent } from "../../lib/i18n";
import type { PageProps } from "../../lib/routes";
import { useLoad } from "../../lib/useLoad";
import { Page, Problem, Spinner } from "../../ui";
import { api } from "../../wire/api";
import type { Review } from "../../wire/types";
import { t } from "./messages";
import { Overview } from "./Overview";
import { usePolling } from "./usePolling";
import { Walk } from "./Walk";
import { pairing } from "./words";
import "./review.css";

export default function ReviewPage({ params: { id = "" }, query }: PageProps) {
  const loaded = useLoad(
    () => api.get("/api/reviews/{review_id}", { params: { path: { review_id: id } } }),
    [id],
  );
  const { data: review, error, reload } = loaded;
  usePolling(loaded, Boolean(review && !review.findings && review.engine.state !== "failed"), 500);
  useEffect(() => void scrollTo(0, 0), [query.at === undefined]);

  if (!review) {
    return (
      <Page title={t("title")} narrow>
        {error ? <Problem error={error} onRetry={reload} /> : <Spinner />}
      </Page>
    );
  }
  const { listing, findings } = review;
  if (!findings) return <Waiting review={review} />;
  const turn = findings.turns.find(({ at }) => at.join(".") === query.at);
  const shared = { listing, findings, reload };
  return turn ? <Walk {...shared} turn={turn} /> : <Overview {...shared} />;
}

function Waiting({ review: { listing, progress, engine } }: { review: Review }) {
  return (
    <Page title={pairing(listing)} narrow>
      {engine.state === "failed" ? (
        <Problem error={t("waiting.failed", { cause: engine.message ?? "" })} />
      ) : (
        <div class="card stack review-waiting">
          <label class="field">
            {engine.state === "compiling"
              ? t("waiting.compiling")
              : t("waiting.progress", { share: formatPercent(progress, 0) })}
            <progress value={progress} />
          </label>
          <small>{t("waiting.leave")}</small>
        </div>
      )}
    </Page>
  );
}
