import { RefreshCw, Trash2 } from "lucide-preact";
import { useState } from "preact/hooks";
import { useLocation } from "preact-iso/router";
import { Button, Dialog, Problem } from "../../ui";
import { api } from "../../wire/api";
import type { JobView, ReviewListing } from "../../wire/types";
import { describeFailure, retryJob } from "./jobs";
import { t } from "./messages";

interface Props {
  listing: ReviewListing;
  /** How many decisions each has judged again. */
  otherNetworks?: Record<string, number>;
  reload: () => void;
}

/** Where a review's figures come from, and the ways to replace or remove it. */
export function Upkeep({ listing, otherNetworks = {}, reload }: Props) {
  const { route } = useLocation();
  const [asking, setAsking] = useState<"again" | "remove" | null>(null);
  const [error, setError] = useState<Error>();
  const params = { path: { review_id: listing.id } };
  const again = (plies: number) =>
    api.post("/api/reviews/{review_id}/again", { params, body: { plies } }).then(() => {
      setAsking(null);
      reload();
    }, setError);
  const remove = () =>
    api.delete("/api/reviews/{review_id}", { params }).then(() => route("/review", true), setError);
  const sources = [
    t("madeWith", { plies: listing.plies, network: listing.network ?? "" }),
    ...Object.entries(otherNetworks).map(([network, count]) =>
      t("judgedAgain", { count, network }),
    ),
  ];
  return (
    <footer class="row review-upkeep">
      {listing.players[0].summary && <small>{sources.join(" · ")}</small>}
      <Button kind="quiet" icon={RefreshCw} onClick={() => setAsking("again")}>
        {t("again")}
      </Button>
      <Button kind="quiet" icon={Trash2} onClick={() => setAsking("remove")}>
        {t("remove")}
      </Button>
      {asking && (
        <Dialog title={t(asking)} onClose={() => setAsking(null)}>
          <p>{t(`${asking}.text`)}</p>
          {error && <Problem error={error} />}
          {asking === "again" ? (
            <div class="row">
              <Button onClick={() => again(2)}>{t("again.usual")}</Button>
              <Button onClick={() => again(3)}>{t("again.deep")}</Button>
            </div>
          ) : (
            <Button kind="danger" icon={Trash2} onClick={remove}>
              {t("remove.confirm")}
            </Button>
          )}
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
