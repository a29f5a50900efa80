import type { Routes } from "../../shell/routes";

export default {
  "/online": () => import("./OnlinePage"),
  "/online/seat/:id": () => import("./SeatPage"),
} satisfies Routes;
