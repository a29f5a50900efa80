import { useEffect, useState } from "preact/hooks";
import { formatNumber } from "../../lib/i18n";
import { useLoad } from "../../lib/useLoad";
import { Button, Dialog, Problem } from "../../ui";
import { api } from "../../wire/api";
import type { BatchView } from "../../wire/types";
import { describeFailure, Progress } from "./jobs";
import { t } from "./messages";
import { clearBatch, send, stoppage, unsendable, unsent } from "./sending";
import { usePolling } from "./usePolling";

/** How it stands with several files that were given at once. `onChange` is for the reviews. */
export function Batch({ onChange }: { onChange: () => void }) {
  const loaded = useLoad(() => api.get("/api/uploads"), []);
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
  const reviewed = batch.files - batch.waiting - batch.failed;
  const counts = { done: formatNumber(reviewed), files: formatNumber(batch.files) };
  return (
    <section class="card stack review-batch">
      {isSending || batch.waiting ? (
        <>
          <Progress
            share={(batch.progress * batch.files) / (batch.files + unsent.value.length)}
            onCancel={() => setAsking(true)}
          >
            {isSending
              ? t("batch.sending", { count: unsent.value.length })
              : t("batch.reviewed", counts)}
          </Progress>
          <small>{t(isSending ? "batch.stay" : "batch.leave")}</small>
        </>
      ) : (
        <div class="review-progress">
          <span role="status">{t("batch.reviewed", counts)}</span>
          <Button onClick={() => change(clearBatch())}>{t("batch.dismiss")}</Button>
        </div>
      )}
      {stoppage.value && <Problem error={stoppage.value} onRetry={() => send()} />}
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

function Failures({ batch, onRetry }: { batch: BatchView; onRetry: () => void }) {
  const { failures, failed } = batch;
  const lines = [
    ...unsendable.value,
    ...failures.map(
      ({ name, failure }) => `${name}: ${failure ? describeFailure(failure) : t("job.cancelled")}`,
    ),
  ];
  if (!lines.length) return null;
  return (
    <div class="notice bad review-failures" role="alert">
      <strong>{t("batch.failed", { count: failed + unsendable.value.length })}</strong>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so keys must reach it */}
      <ul tabIndex={0}>
        {lines.map((line, i) => (
          <li key={i}>{line}</li>
        ))}
        {failed > failures.length && <li>…</li>}
      </ul>
      {failures.some((job) => job.may_retry) && <Button onClick={onRetry}>{t("retry")}</Button>}
    </div>
  );
}
