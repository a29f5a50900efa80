import type { ComponentChildren } from "preact";
import { describeFailure } from "../../domain/jobs/jobs";
import { Button } from "../../ui";
import type { BatchView, JobView } from "../../wire/types";
import { t } from "./messages";
import { unsendable } from "./sending";

const SHOWN_AT_FIRST = 3;

const lineOf = ({ name, failure }: JobView) =>
  `${name}: ${failure ? describeFailure(failure) : t("job.cancelled")}`;

/** The files that another try may help, and apart from them those that it cannot. */
export function Failures({ batch, onRetry }: { batch: BatchView; onRetry: () => void }) {
  const { failures, failed, retryable } = batch;
  const refused = failures.filter((job) => !job.may_retry);
  return (
    <>
      <Files
        kind="stopped"
        count={retryable}
        lines={failures.filter((job) => job.may_retry).map(lineOf)}
      >
        <Button onClick={onRetry}>{t("retry")}</Button>
      </Files>
      <Files
        kind="failed"
        count={failed - retryable + unsendable.value.length}
        lines={[...unsendable.value, ...refused.map(lineOf)]}
      />
    </>
  );
}

interface FilesProps {
  kind: "stopped" | "failed";
  count: number;
  /** For the first of them. */
  lines: string[];
  children?: ComponentChildren;
}

function Files({ kind, count, lines, children }: FilesProps) {
  if (!count) return null;
  const items = lines.map((line, i) => <li key={i}>{line}</li>);
  return (
    <div class={`notice review-failures ${kind === "failed" ? "bad" : "warn"}`} role="alert">
      <strong>{t(`batch.${kind}`, { count })}</strong>
      <ul>{items.slice(0, SHOWN_AT_FIRST)}</ul>
      {count > SHOWN_AT_FIRST && (
        <details>
          <summary>{t("batch.more", { count: count - SHOWN_AT_FIRST })}</summary>
          <ul>
            {items.slice(SHOWN_AT_FIRST)}
            {count > lines.length && <li>…</li>}
          </ul>
        </details>
      )}
      {children}
    </div>
  );
}
