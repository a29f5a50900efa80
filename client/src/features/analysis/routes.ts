import type { Routes } from "../../lib/routes";

export default { "/analysis": () => import("./AnalysisPage") } satisfies Routes;
