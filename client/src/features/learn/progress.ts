import { recall, remember } from "../../lib/stored";
import { type ApiError, api } from "../../wire/api";
import type { CourseView } from "../../wire/types";

const KEY = "course.unsent";
const CHAPTERS_OF_RULES = 2;

/** The steps done in each lesson that the server has yet to hear of. */
const unsent = () => ({ ...(recall(KEY) as Record<string, number> | undefined) });

/** False if some of it must wait for the server to come back. */
export async function sendProgress(): Promise<boolean> {
  for (const [name, done] of Object.entries(unsent())) {
    try {
      await api.put("/api/course/lessons/{name}/progress", {
        params: { path: { name } },
        body: { steps_done: done },
      });
    } catch (error) {
      const { code } = error as ApiError;
      if (code !== "malformed" && code !== "not_found") return false;
    }
    const { [name]: latest, ...others } = unsent();
    if (latest === done) remember(KEY, others);
  }
  return true;
}

export function saveProgress(name: string, done: number): Promise<boolean> {
  remember(KEY, { ...unsent(), [name]: Math.max(done, unsent()[name] ?? 0) });
  return sendProgress();
}

export async function forgetProgress(): Promise<void> {
  await api.delete("/api/course/progress");
  remember(KEY, undefined);
}

globalThis.addEventListener?.("online", sendProgress);

/** Whether the learner has finished the chapters that teach the rules, and gone no further. */
export function isReadyToPlay({ chapters }: CourseView): boolean {
  return chapters.every(({ lessons }, place) =>
    lessons.every(
      ({ steps, steps_done }) => steps_done === (place < CHAPTERS_OF_RULES ? steps : 0),
    ),
  );
}
