import type { Routes } from "../../shell/routes";

export default { "/analysis": () => import("./AnalysisPage") } satisfies Routes;
