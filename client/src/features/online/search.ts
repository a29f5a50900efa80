import { signal } from "@preact/signals";
import { stored } from "../../lib/stored";
import type { MatchView } from "../../wire/types";

export const LENGTHS = [1, 3, 5, 7];
export const length = stored("quickLength", 1, LENGTHS);

/** Has the quick-match form look for an opponent as soon as it is drawn. */
export const isSearching = signal(false);

export function searchAgain({ game }: MatchView, route: (url: string, replace: boolean) => void) {
  length.value = LENGTHS.find((each) => each === game.length) ?? length.peek();
  isSearching.value = true;
  route("/online", true);
}
