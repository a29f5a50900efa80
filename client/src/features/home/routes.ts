import { withStandards } from "../../domain/standards";
import type { Routes } from "../../lib/routes";

export default {
  "/": () => import("./Home"),
  "/new": () => withStandards(import("./NewMatch")),
} satisfies Routes;
