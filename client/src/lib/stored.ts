import { type Signal, signal } from "@preact/signals";

const PREFIX = "barpoint.v1.";

/** What was saved under `key`, or undefined if nothing was or the browser forbids storage. */
export function recall(key: string): unknown {
  try {
    return JSON.parse(localStorage.getItem(PREFIX + key) ?? "");
  } catch {
    return undefined;
  }
}

/** Saves `value` under `key`; undefined forgets it. */
export function remember(key: string, value: unknown): void {
  try {
    if (value === undefined) localStorage.removeItem(PREFIX + key);
    else localStorage.setItem(PREFIX + key, JSON.stringify(value));
  } catch {
    // Private windows may refuse; the value then lasts until the page closes.
  }
}

/** A signal that this browser remembers. A saved value of the wrong kind is ignored. */
export function stored<T>(key: string, fallback: T, choices?: readonly T[]): Signal<T> {
  const saved = recall(key) as T;
  const valid = choices
    ? choices.includes(saved)
    : saved !== null && typeof saved === typeof fallback;
  const value = signal(valid ? saved : fallback);
  let initial = true;
  value.subscribe((next) => {
    if (!initial) remember(key, next);
    initial = false;
  });
  return value;
}
