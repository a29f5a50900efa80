import { useEffect, useState } from "preact/hooks";
import { cancelJob, describeFailure, isUnderWay, loadJob, Progress } from "../../domain/jobs/jobs";
import { isPassing, usePolling } from "../../domain/jobs/usePolling";
import { useLoad } from "../../lib/useLoad";
import { Problem } from "../../ui";
import type { Look } from "../../wire/types";
import { t } from "./messages";

interface Props {
  look: Look;
  /** Whether it is of the turn that is shown. */
  isHere: boolean;
  onEnd: () => void;
}

/** Follows a deeper search or a rollout until it ends. */
export function Looking({ look, isHere, onEnd }: Props) {
  const loaded = useLoad(() => loadJob(look.job), [look.job.id], isPassing);
  const [error, setError] = useState<Error>();
  const job = loaded.data ?? look.job;
  const problem = loaded.error ?? error;
  usePolling(loaded, isUnderWay(loaded.data), 300);
  const hasEnded = !isUnderWay(job) || Boolean(loaded.error && !isPassing(loaded.error));
  useEffect(() => {
    if (hasEnded) onEnd();
  }, [hasEnded]);

  return (
    <div class="stack review-looking">
      <Progress
        share={job.progress || undefined}
        onCancel={() => cancelJob(job).then(loaded.reload, setError)}
      >
        {t(isHere ? `${look.method}.running` : "look.elsewhere")}
      </Progress>
      {job.failure && <Problem error={describeFailure(job.failure)} />}
      {problem && <Problem error={problem} />}
    </div>
  );
}
