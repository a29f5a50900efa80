import type { Routes } from "../../lib/routes";

export default {
  "/practice": () => import("./PracticePage"),
  "/practice/puzzles": () => import("./PuzzlePage"),
  "/progress": () => import("./ProgressPage"),
} satisfies Routes;
