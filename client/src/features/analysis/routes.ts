import { withStandards } from "../../domain/standards";
import type { Routes } from "../../lib/routes";

export default { "/analysis": () => withStandards(import("./AnalysisPage")) } satisfies Routes;
