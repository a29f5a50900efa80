import { withStandards } from "../../domain/standards";
import type { Routes } from "../../lib/routes";
import { acceptDroppedFiles } from "./dropping";

acceptDroppedFiles();

export default {
  "/review": () => import("./ReviewsPage"),
  "/review/match/:match": () => import("./StartPage"),
  "/review/:id": () => withStandards(import("./ReviewPage")),
  "/shared/:token/review": () => withStandards(import("./ReviewPage")),
} satisfies Routes;
