import type { Step } from "../../board";
import { api } from "../../lib/api";
import type {
  CoachVerdict,
  CourseView,
  LessonView,
  PlayVerdict,
  ReferenceView,
} from "../../wire/routes/course";

const lessonPath = (lesson: string) => `/api/course/lessons/${encodeURIComponent(lesson)}`;
const tried = (steps: readonly Step[]) => ({
  steps: steps.map(({ source, die }) => [source, die]),
});

export const loadCourse = () => api.get<CourseView>("/api/course");
export const loadReference = () => api.get<ReferenceView>("/api/course/reference");
export const loadLesson = (lesson: string) => api.get<LessonView>(lessonPath(lesson));
export const forgetProgress = () => api.delete("/api/course/progress");

export const saveProgress = (lesson: string, done: number) =>
  api.put(`${lessonPath(lesson)}/progress`, { steps_done: done });

export const tryPlay = (lesson: string, index: number, steps: readonly Step[]) =>
  api.post<PlayVerdict>(`${lessonPath(lesson)}/steps/${index}/try`, tried(steps));

export const explainTry = (lesson: string, index: number, steps: readonly Step[]) =>
  api.post<CoachVerdict>(`${lessonPath(lesson)}/steps/${index}/explain`, tried(steps));
