import type { Contribute, GameEvent, MatchView, Pledge } from "./types";

/** What this browser saw of a match's dice, written down when it saw it and never changed. */
export interface Testimony {
  commitment: string;
  /** This browser's randomness, if it was there to add any. It has added it once `pledges` is set. */
  secret?: string;
  /** Both players' pledges, as they stood when this browser showed its randomness. */
  pledges?: string[];
  /** In correspondence: it showed its randomness before the other player had pledged. */
  wentFirst?: boolean;
  /** Two digits for each throw in turn, or two dots for one that it missed. */
  throws: string;
  /** Whether it was watching when the match ended, and so knows that no later throw was shown. */
  sawEnd?: boolean;
  written: number;
}

const PREFIX = "barpoint.dice.";
const MATCHES_KEPT = 300;

/** Stands in where storage is full or forbidden. */
const unsaved = new Map<string, Testimony>();

/** The matches that this page has seen unfinished. */
const watched = new Set<string>();

export function testimony(matchId: string): Testimony | null {
  try {
    return unsaved.get(matchId) ?? JSON.parse(localStorage.getItem(PREFIX + matchId) ?? "null");
  } catch {
    return null;
  }
}

function save(matchId: string, seen: Testimony): void {
  try {
    localStorage.setItem(PREFIX + matchId, JSON.stringify(seen));
    unsaved.delete(matchId);
  } catch {
    unsaved.set(matchId, seen);
  }
}

function forgetOldest(): void {
  try {
    const ids = Object.keys(localStorage).flatMap((key) =>
      key.startsWith(PREFIX) ? [key.slice(PREFIX.length)] : [],
    );
    if (ids.length < MATCHES_KEPT) return;
    const written = new Map(ids.map((id) => [id, testimony(id)?.written ?? 0]));
    ids.sort((a, b) => (written.get(b) ?? 0) - (written.get(a) ?? 0));
    for (const id of ids.slice(MATCHES_KEPT - 1)) localStorage.removeItem(PREFIX + id);
  } catch {
    // Without storage there is nothing to forget.
  }
}

function randomHex(): string {
  const bytes = crypto.getRandomValues(new Uint8Array(32));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

export function witness(view: MatchView, events: GameEvent[]): void {
  let seen = testimony(view.id);
  if (!seen) {
    // A commitment first seen beside its seed proves nothing.
    if (view.dice.seed) return;
    forgetOldest();
    seen = { commitment: view.dice.commitment, throws: "", written: 0 };
  }
  if (view.you.length && (view.status === "inviting" || view.status === "seeding")) {
    seen.secret ??= randomHex();
  }
  for (const event of events) {
    if (event.type !== "opening" && event.type !== "roll") continue;
    const dice = event.type === "roll" ? event.dice : [event.white, event.black];
    const at = 2 * event.number;
    const throws = seen.throws.padEnd(at + 2, ".");
    if (throws[at] === ".")
      seen.throws = throws.slice(0, at) + dice.join("") + throws.slice(at + 2);
  }
  if (!view.dice.seed) watched.add(view.id);
  else if (watched.has(view.id)) seen.sawEnd = true;
  save(view.id, { ...seen, written: Date.now() });
}

/** In correspondence the players may never meet, so the host's part does not wait for a guest. */
export const isSeeding = ({ status, days }: MatchView) =>
  status === "seeding" || (status === "inviting" && Boolean(days));

/**
 * What this browser still owes to the seeding of the dice, if anything. Live, it shows its
 * randomness only after both have pledged, so that nobody can choose theirs knowing the other's.
 */
export async function seeding(view: MatchView): Promise<Pledge | Contribute | null> {
  const online = view.mode === "online";
  const index = online && view.you[0] === "black" ? 1 : 0;
  const own = view.dice.shares[index];
  const seen = testimony(view.id);
  if (!isSeeding(view) || !view.you.length || !own || own.entropy || !seen?.secret) {
    return null;
  }
  if (online) {
    const pledge = (await import("./dice")).digest(seen.secret);
    if (!own.pledge) return { type: "pledge", digest: pledge };
    // The same player's other device got in first.
    if (own.pledge !== pledge) return null;
  }
  const pledges = view.dice.shares.flatMap((share) => share.pledge ?? []);
  const wentFirst = online && pledges.length < 2;
  if (wentFirst && !view.days) return null;
  save(view.id, { pledges, ...(wentFirst && { wentFirst }), ...(testimony(view.id) ?? seen) });
  return { type: "contribute", entropy: seen.secret };
}
