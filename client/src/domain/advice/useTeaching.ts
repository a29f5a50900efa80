import { useLoad } from "../../lib/useLoad";
import { api } from "../../wire/api";
import type { LessonSummary } from "../../wire/types";
import type { Reason } from "./advice";

export interface Teaching {
  /** The lesson that teaches a reason's plan, or else its kind. */
  lessonFor: (reason: Pick<Reason, "kind" | "plan">) => LessonSummary | undefined;
  /** Whether the player has finished the lesson that teaches a word of the glossary. */
  hasTaught: (term: string) => boolean;
}

export function teachingOf(lessons: readonly LessonSummary[]): Teaching {
  return {
    lessonFor: ({ kind, plan }) =>
      lessons.find((lesson) => (plan ? lesson.plans.includes(plan) : lesson.kinds.includes(kind))),
    hasTaught: (term) =>
      lessons.some((lesson) => lesson.steps_done === lesson.steps && lesson.terms.includes(term)),
  };
}

let lastSeen: readonly LessonSummary[] = [];

/** What the course knows of this player. Reasons are drawn without waiting for it. */
export function useTeaching(): Teaching {
  const { data } = useLoad(() => api.get("/api/course"), []);
  if (data) lastSeen = data.chapters.flatMap((chapter) => chapter.lessons);
  return teachingOf(lastSeen);
}
