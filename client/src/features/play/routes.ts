import type { Routes } from "../../lib/routes";

export default { "/match/:id": () => import("./MatchPage") } satisfies Routes;
