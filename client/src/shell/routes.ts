import type { ComponentType } from "preact";
import { exec } from "preact-iso/router";

export interface PageProps {
  params: Record<string, string>;
  query: Record<string, string>;
}

export type PageLoader = () => Promise<{ default: ComponentType<PageProps> }>;

/** What a feature's `routes.ts` exports: patterns such as "/learn/:lesson", and their pages. */
export type Routes = Record<string, PageLoader>;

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
