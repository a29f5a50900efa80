import { api } from "../wire/api";
import type { Standards } from "../wire/types";

let known: Standards | undefined;

/** For `routes.ts`: holds a page back until `standards()` can answer. */
export async function withStandards<Page>(page: Promise<Page>): Promise<Page> {
  const [loaded, fetched] = await Promise.all([page, known ?? api.get("/api/standards")]);
  known = fetched;
  return loaded;
}

/** The server's presets and thresholds. */
export function standards(): Standards {
  if (!known) throw new Error("This page's route must load it through withStandards.");
  return known;
}
