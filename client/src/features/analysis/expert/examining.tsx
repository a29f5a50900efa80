import type { ComponentChildren } from "preact";
import { cancelJob, describeFailure, isUnderWay, Progress } from "../../../domain/jobs/jobs";
import { isPassing, usePolling } from "../../../domain/jobs/usePolling";
import { useLoad } from "../../../lib/useLoad";
import { useTask } from "../../../lib/useTask";
import { Button, Problem } from "../../../ui";
import { api } from "../../../wire/api";
import type { NewExamination } from "../../../wire/types";
import { t } from "./messages";

export type Question = NewExamination["question"];
export type Following = ReturnType<typeof useFollowing>;

const POLL_MS = 400;

export const ask = (position: string, question: Question) =>
  api.post("/api/analysis/examinations", { body: { position, question } });

/** One examination, with what it has found so far. */
export function useFollowing(job_id: string | undefined) {
  const load = async () =>
    job_id
      ? api.get("/api/analysis/examinations/{job_id}", { params: { path: { job_id } } })
      : null;
  const loaded = useLoad(load, [job_id], isPassing);
  usePolling(loaded, isUnderWay(loaded.data?.job), POLL_MS);
  return loaded;
}

/** Asks at once. The server knows a question that it has had, so a reload loses nothing. */
export function useAnswer(position: string, question: Question): Following {
  const asked = useLoad(() => ask(position, question), [position, JSON.stringify(question)]);
  const following = useFollowing(asked.data?.job.id);
  return asked.error ? { error: asked.error, reload: asked.reload } : following;
}

/** Whatever keeps an examination from being done: its progress, its failure, or a cancel. */
export function Unfinished(props: { following: Following; children: ComponentChildren }) {
  const { data, error, reload } = props.following;
  const task = useTask();
  if (error) return <Problem error={error} onRetry={reload} />;
  if (!data || data.job.state === "done") return null;
  const { job, position, question } = data;
  const goOn = () => task.run(() => ask(position, question).then(reload));
  return (
    <>
      {isUnderWay(job) && (
        <Progress
          share={job.progress || undefined}
          onCancel={() => task.run(() => cancelJob(job).then(reload))}
        >
          {props.children}
        </Progress>
      )}
      {job.state === "cancelled" && (
        <div class="notice">
          <span>{t("stopped")}</span>
          <Button onClick={goOn}>{t("goOn")}</Button>
        </div>
      )}
      {job.failure && (
        <Problem error={describeFailure(job.failure)} onRetry={job.may_retry ? goOn : undefined} />
      )}
      {task.error && <Problem error={task.error} />}
    </>
  );
}
