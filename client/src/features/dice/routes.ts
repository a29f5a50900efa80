import type { Routes } from "../../shell/routes";

export default { "/fair-dice": () => import("./FairDicePage") } satisfies Routes;
