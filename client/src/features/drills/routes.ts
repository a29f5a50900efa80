import type { Routes } from "../../lib/routes";

export default {
  "/study/drills": () => import("./DrillsPage"),
  "/study/drills/:drill": () => import("./DrillPage"),
} satisfies Routes;
