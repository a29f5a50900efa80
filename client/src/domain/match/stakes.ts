import { signal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { account } from "../../wire/account";
import { api } from "../../wire/api";
import type { MatchStakes, MatchView } from "../../wire/types";

const RETRY_MS = 5000;

const latest = signal<{ id: string; stakes: MatchStakes; at: number } | null>(null);
let asked = "";

function ask(id: string, moment: string): void {
  asked = moment;
  api.get("/api/matches/{match_id}/stakes", { params: { path: { match_id: id } } }).then(
    (stakes) => {
      if (asked === moment) latest.value = { id, stakes, at: Date.now() };
    },
    () => setTimeout(() => asked === moment && ask(id, moment), RETRY_MS),
  );
}

/** A match's ratings, deadline and addressee. The parts of a page share one request for them. */
export function useStakes(view: MatchView) {
  const hasAny = view.rated || view.days || view.status === "inviting";
  const moment = [view.id, view.status, view.days && view.seq, account.value?.name].join();
  useEffect(() => {
    if (hasAny && asked !== moment) ask(view.id, moment);
  }, [moment]);
  return latest.value?.id === view.id ? { ...latest.value.stakes, at: latest.value.at } : null;
}

export const profilePath = (name: string) => `/club/player?name=${encodeURIComponent(name)}`;
