import { useEffect } from "preact/hooks";
import type { Loaded } from "../../lib/useLoad";
import { ApiError } from "../../wire/api";

const RETRY_MS = 3000;

/** Loads again a while after each answer for as long as `waiting`, and through a lost connection. */
export function usePolling(loaded: Loaded<unknown>, waiting: boolean, milliseconds: number): void {
  const offline = loaded.error instanceof ApiError && loaded.error.code === "offline";
  useEffect(() => {
    if (!waiting && !offline) return;
    const timer = setTimeout(loaded.reload, offline ? RETRY_MS : milliseconds);
    return () => clearTimeout(timer);
  }, [loaded.data, loaded.error]);
}
