import type { Step } from "../../board";
import { api } from "../../wire/api";
import type { StepChoice } from "../../wire/types";

const tried = (name: string, index: number, steps: readonly Step[]) => ({
  params: { path: { name, index } },
  body: { steps: steps.map(({ source, die }): StepChoice => [source, die]) },
});

export const loadCourse = () => api.get("/api/course");
export const forgetProgress = () => api.delete("/api/course/progress");

export const loadLesson = (name: string) =>
  api.get("/api/course/lessons/{name}", { params: { path: { name } } });

export const saveProgress = (name: string, done: number) =>
  api.put("/api/course/lessons/{name}/progress", {
    params: { path: { name } },
    body: { steps_done: done },
  });

export const tryPlay = (lesson: string, index: number, steps: readonly Step[]) =>
  api.post("/api/course/lessons/{name}/steps/{index}/try", tried(lesson, index, steps));

export const explainTry = (lesson: string, index: number, steps: readonly Step[]) =>
  api.post("/api/course/lessons/{name}/steps/{index}/explain", tried(lesson, index, steps));
