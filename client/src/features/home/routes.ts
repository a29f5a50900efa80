import type { Routes } from "../../shell/routes";

export default { "/": () => import("./Home") } satisfies Routes;
