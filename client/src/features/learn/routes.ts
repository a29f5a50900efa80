import type { Routes } from "../../lib/routes";

export default {
  "/learn": () => import("./CoursePage"),
  "/learn/:lesson": () => import("./LessonPage"),
  "/reference": () => import("./ReferencePage"),
} satisfies Routes;
