import type { Routes } from "../../lib/routes";

export default {
  "/study": () => import("./StudyPage"),
} satisfies Routes;
