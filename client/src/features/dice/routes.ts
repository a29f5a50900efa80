import type { Routes } from "../../lib/routes";

export default { "/fair-dice": () => import("./FairDicePage") } satisfies Routes;
