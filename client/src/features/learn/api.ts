import type { Step } from "../../board";
import { api } from "../../wire/api";
import type { StepChoice } from "../../wire/types";
import { sendProgress } from "./progress";

const tried = (name: string, index: number, steps: readonly Step[]) => ({
  params: { path: { name, index } },
  body: { steps: steps.map(({ source, die }): StepChoice => [source, die]) },
});

export const loadCourse = () => sendProgress().then(() => api.get("/api/course"));

export const loadLesson = (name: string) =>
  sendProgress().then(() => api.get("/api/course/lessons/{name}", { params: { path: { name } } }));

export const tryPlay = (lesson: string, index: number, steps: readonly Step[]) =>
  api.post("/api/course/lessons/{name}/steps/{index}/try", tried(lesson, index, steps));

export const explainTry = (lesson: string, index: number, steps: readonly Step[]) =>
  api.post("/api/course/lessons/{name}/steps/{index}/explain", tried(lesson, index, steps));
