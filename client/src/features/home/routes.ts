import type { Routes } from "../../shell/routes";

export default {
  "/": () => import("./Home"),
  "/new": () => import("./NewMatch"),
} satisfies Routes;
