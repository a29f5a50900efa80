import { recall, remember } from "../../lib/stored";
import { api } from "../../wire/api";
import type { NewMatch } from "../../wire/types";

const KEPT = 10;

interface Begun {
  terms: string;
  id: string;
  /** The position that it began in. */
  xgid: string;
}

async function isUntouched({ id, xgid }: Begun): Promise<boolean> {
  const { matches } = await api.get("/api/matches", { params: { query: { finished: false } } });
  if (!matches.some((match) => match.id === id)) return false;
  const view = await api.get("/api/matches/{match_id}", { params: { path: { match_id: id } } });
  return view.game.xgid === xgid && !view.results.length;
}

/** The id of a match on these terms in which nobody has moved: a new one, unless one is waiting. */
export async function beginMatch(request: NewMatch): Promise<string> {
  const terms = JSON.stringify(request);
  const begun = (recall("begun") as Begun[] | undefined) ?? [];
  const same = begun.find((match) => match.terms === terms);
  if (same && request.mode !== "online" && (await isUntouched(same))) return same.id;

  const { id, game } = await api.post("/api/matches", { body: request });
  const others = begun.filter((match) => match !== same);
  remember("begun", [...others, { terms, id, xgid: game.xgid }].slice(-KEPT));
  return id;
}
