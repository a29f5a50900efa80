import { exec } from "preact-iso/router";
import type { Routes } from "../lib/routes";

const features = import.meta.glob<Routes>("../features/*/routes.ts", {
  eager: true,
  import: "default",
});
const routes = Object.values(features).flatMap((feature) => Object.entries(feature));

export function findRoute(path: string) {
  for (const [pattern, load] of routes) {
    try {
      const found = exec(path, pattern);
      if (found) return { load, params: found.params };
    } catch {
      // A broken percent escape names no page.
    }
  }
  return undefined;
}
