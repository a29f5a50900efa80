import type { Routes } from "../../lib/routes";

export default {
  "/": () => import("./Home"),
  "/new": () => import("./NewMatch"),
} satisfies Routes;
