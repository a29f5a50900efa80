import type { Routes } from "../../lib/routes";

export default {
  "/online": () => import("./OnlinePage"),
  "/online/seat/:id": () => import("./SeatPage"),
} satisfies Routes;
