import type { Routes } from "../../shell/routes";

export default { "/match/:id": () => import("./MatchPage") } satisfies Routes;
