import { type Signal, signal } from "@preact/signals";

const PREFIX = "barpoint.v1.";
/** Private windows may refuse to save; the value then lasts until the page closes. */
const unsaved = new Map<string, unknown>();

/** What was saved under `key`, or undefined if nothing was. */
export function recall(key: string): unknown {
  if (unsaved.has(key)) return unsaved.get(key);
  try {
    return JSON.parse(localStorage.getItem(PREFIX + key) ?? "");
  } catch {
    return undefined;
  }
}

/** Saves `value` under `key`; undefined forgets it. False if it will not outlast the page. */
export function remember(key: string, value: unknown): boolean {
  try {
    if (value === undefined) localStorage.removeItem(PREFIX + key);
    else localStorage.setItem(PREFIX + key, JSON.stringify(value));
    unsaved.delete(key);
  } catch {
    unsaved.set(key, value);
  }
  return !unsaved.has(key);
}

const followers = new Map<string | null, () => void>();
const follow = ({ key }: StorageEvent) => followers.get(key)?.();

/** A signal that this browser remembers, in all its tabs. A value of the wrong kind is ignored. */
export function stored<T>(key: string, fallback: T, choices?: readonly T[]): Signal<T> {
  function read(): T {
    const saved = recall(key) as T;
    const valid = choices
      ? choices.includes(saved)
      : saved !== null && typeof saved === typeof fallback;
    return valid ? saved : fallback;
  }
  // What was read is not written back, or it could undo another tab's next change.
  let known = read();
  const value = signal(known);
  value.subscribe((next) => {
    if (next !== known) remember(key, next);
    known = next;
  });
  followers.set(PREFIX + key, () => {
    known = read();
    value.value = known;
  });
  globalThis.addEventListener?.("storage", follow);
  return value;
}

/** A switch that starts on in a browser that has saved nothing yet, and off in any other. */
export function forNewcomers(key: string): Signal<boolean> {
  if (recall(key) === undefined) remember(key, !hasSaved());
  return stored<boolean>(key, true);
}

function hasSaved(): boolean {
  try {
    return Object.keys(localStorage).some((key) => key.startsWith(PREFIX));
  } catch {
    return false;
  }
}
