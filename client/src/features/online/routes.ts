import { withStandards } from "../../domain/standards";
import type { Routes } from "../../lib/routes";

export default {
  "/online": () => withStandards(import("./OnlinePage")),
  "/online/seat/:id": () => import("./SeatPage"),
} satisfies Routes;
