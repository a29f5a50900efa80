import { useEffect, useState } from "preact/hooks";
import { describeFailure, Progress } from "../../domain/jobs/jobs";
import { isPassing, usePolling } from "../../domain/jobs/usePolling";
import { formatNumber } from "../../lib/i18n";
import { useLoad } from "../../lib/useLoad";
import { Button, Dialog, Problem } from "../../ui";
import { api } from "../../wire/api";
import { Failures } from "./Failures";
import { t } from "./messages";
import { clearBatch, dismissBatch, send, stoppage, unsendable, unsent } from "./sending";

/** How it stands with several files that were given at once. `onChange` is for the reviews. */
export function Batch({ onChange }: { onChange: () => void }) {
  const loaded = useLoad(() => api.get("/api/uploads"), [], isPassing);
  const [asking, setAsking] = useState(false);
  const [error, setError] = useState<Error>();
  const batch = loaded.data;
  const isSending = unsent.value.length > 0;
  usePolling(loaded, isSending || Boolean(batch?.waiting), 1000);
  useEffect(loaded.reload, [isSending]);
  useEffect(onChange, [batch?.files, batch?.waiting]);

  function change(request: Promise<unknown>) {
    setAsking(false);
    setError(undefined);
    request.then(loaded.reload, setError);
  }

  if (!batch || !(batch.files || isSending || unsendable.value.length)) return null;
  const files = batch.files - batch.repeated;
  const counts = { done: formatNumber(batch.reviewed), files: formatNumber(files) };
  const repeats = batch.repeated > 0 && t("batch.repeated", { count: batch.repeated });
  return (
    <section class="card stack review-batch">
      {isSending || batch.waiting ? (
        <>
          <Progress
            share={(batch.progress * files) / (files + unsent.value.length)}
            onCancel={() => setAsking(true)}
          >
            {isSending
              ? t("batch.sending", { count: unsent.value.length })
              : t("batch.reviewed", counts)}
          </Progress>
          <small>{t(isSending ? "batch.stay" : "batch.leave")}</small>
        </>
      ) : (
        <div class="job-progress">
          <span role="status">{(!files && repeats) || t("batch.reviewed", counts)}</span>
          <Button onClick={() => change(dismissBatch())}>{t("batch.dismiss")}</Button>
        </div>
      )}
      {files > 0 && repeats && <p>{repeats}</p>}
      {stoppage.value && <Problem error={stoppage.value} onRetry={send} />}
      {batch.obstacle && <Problem error={describeFailure(batch.obstacle)} />}
      {error && <Problem error={error} />}
      <Failures batch={batch} onRetry={() => change(api.post("/api/uploads/retry"))} />
      {asking && (
        <Dialog title={t("batch.cancel")} onClose={() => setAsking(false)}>
          <p>{t("batch.cancel.text")}</p>
          <Button kind="danger" onClick={() => change(clearBatch())}>
            {t("batch.cancel.confirm")}
          </Button>
        </Dialog>
      )}
    </section>
  );
}
