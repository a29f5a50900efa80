import { RefreshCw, Trash2 } from "lucide-preact";
import { useState } from "preact/hooks";
import { describeFailure, retryJob } from "../../domain/jobs/jobs";
import { LinkButton } from "../../domain/keeping/LinkDialog";
import { useLateRoute } from "../../lib/useLateRoute";
import { Button, Dialog, Problem } from "../../ui";
import { api } from "../../wire/api";
import type { JobView, ReviewListing } from "../../wire/types";
import { t } from "./messages";
import { removeReview } from "./remove";

interface Props {
  listing: ReviewListing;
  /** How many decisions each has judged again. */
  otherNetworks?: Record<string, number>;
  reload: () => void;
}

/** Where a review's figures come from, and the ways to replace or remove it. */
export function Upkeep({ listing, otherNetworks = {}, reload }: Props) {
  const route = useLateRoute();
  const [asking, setAsking] = useState(false);
  const [error, setError] = useState<Error>();
  const params = { path: { review_id: listing.id } };
  const again = (plies: number) =>
    api.post("/api/reviews/{review_id}/again", { params, body: { plies } }).then(() => {
      setAsking(false);
      reload();
    }, setError);
  const remove = async () => (await removeReview(listing)) && route("/review", true);
  const sources = [
    t("madeWith", { plies: listing.plies, network: listing.network ?? "" }),
    ...Object.entries(otherNetworks).map(([network, count]) =>
      t("judgedAgain", { count, network }),
    ),
  ];
  if (listing.shared) return <small>{sources.join(" · ")}</small>;
  return (
    <footer class="row review-upkeep">
      {listing.players[0].summary && <small>{sources.join(" · ")}</small>}
      {listing.players[0].summary && <LinkButton kind="review" subject={listing.id} look="quiet" />}
      <Button kind="quiet" icon={RefreshCw} onClick={() => setAsking(true)}>
        {t("again")}
      </Button>
      <Button kind="quiet" icon={Trash2} onClick={remove}>
        {t("remove")}
      </Button>
      {asking && (
        <Dialog title={t("again")} onClose={() => setAsking(false)}>
          <p>{t("again.text")}</p>
          {error && <Problem error={error} />}
          <div class="row">
            <Button onClick={() => again(2)}>{t("again.usual")}</Button>
            <Button onClick={() => again(3)}>{t("again.deep")}</Button>
          </div>
        </Dialog>
      )}
    </footer>
  );
}

/** Why a finished review has not been replaced. */
export function FailedRepeat({ job, reload }: { job: JobView; reload: () => void }) {
  const [error, setError] = useState<Error>();
  if (!job.failure) return null;
  return (
    <Problem
      error={error ?? t("again.failed", { cause: describeFailure(job.failure) })}
      onRetry={() => retryJob(job).then(reload, setError)}
    />
  );
}
