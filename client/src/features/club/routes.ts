import type { Routes } from "../../lib/routes";

export default {
  "/club": () => import("./LobbyPage"),
  "/club/ratings": () => import("./LeaderboardPage"),
  "/club/player": () => import("./ProfilePage"),
} satisfies Routes;
