import { signal } from "@preact/signals";
import { stored } from "../../lib/stored";
import type { Inbox } from "../../wire/types";

/** This browser has a challenge or a correspondence match. An account may be challenged anyway. */
export const expectsNews = stored<boolean>("expectsNews", false);
export const inbox = signal<Inbox | null>(null);
/** The player is in the middle of a live match, which nothing should interrupt. */
export const isPlayingLive = signal(false);
/** Counts the times that the inbox is known to have changed. */
export const changes = signal(0);

export function lookAgain(): void {
  expectsNews.value = true;
  changes.value++;
}

export const ownTurns = () => inbox.value?.correspondence.filter((turn) => turn.your_turn) ?? [];
