import type { Routes } from "../../shell/routes";

export default { "/settings": () => import("./SettingsPage") } satisfies Routes;
