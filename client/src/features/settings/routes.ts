import type { Routes } from "../../lib/routes";

export default { "/settings": () => import("./SettingsPage") } satisfies Routes;
