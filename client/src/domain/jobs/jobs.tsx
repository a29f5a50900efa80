import type { ComponentChildren } from "preact";
import { language, SOURCE_LANGUAGE } from "../../lib/i18n";
import { Button } from "../../ui";
import { api, describeProblem } from "../../wire/api";
import type { JobFailure, JobView } from "../../wire/types";
import { t } from "./messages";
import "./jobs.css";

const OWN_WORDS = ["storage_failed", "too_many_matches", "engine_failed", "malformed"] as const;

const params = (job: JobView) => ({ params: { path: { job_id: job.id } } });

export const loadJob = (job: JobView) => api.get("/api/jobs/{job_id}", params(job));
export const cancelJob = (job: JobView) => api.post("/api/jobs/{job_id}/cancel", params(job));
export const retryJob = (job: JobView) => api.post("/api/jobs/{job_id}/retry", params(job));

export const isUnderWay = (job?: JobView | null) =>
  job?.state === "waiting" || job?.state === "running";

export function describeFailure({ code, message, translated }: JobFailure): string {
  if (code === "only_position") return t("upload.onlyPosition");
  if (language.value === SOURCE_LANGUAGE) return message;
  const own = OWN_WORDS.find((each) => each === code);
  return translated ?? (own ? t(`failure.${own}`) : describeProblem({ code, message, translated }));
}

interface ProgressProps {
  /** Left out where it is not known. */
  share?: number;
  onCancel?: () => void;
  children: ComponentChildren;
}

export function Progress({ share, onCancel, children }: ProgressProps) {
  return (
    <div class="job-progress">
      <label>
        <span>{children}</span>
        <progress value={share} />
      </label>
      {onCancel && <Button onClick={onCancel}>{t("cancel")}</Button>}
    </div>
  );
}
