import { signal } from "@preact/signals";
import { stored } from "../../lib/stored";

/** This browser has been seen in an event that may not be over. */
export const isEntered = stored<boolean>("inEvent", false);
/** The player's own event match, while it is on the screen. */
export const atMatch = signal<"playing" | "over" | null>(null);
