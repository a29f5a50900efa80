import { useEffect } from "preact/hooks";
import type { Loaded } from "../../lib/useLoad";
import { ApiError } from "../../wire/api";

const RETRY_MS = 3000;
const PASSING = ["offline", "too_fast", "storage_failed"];

export const isPassing = (error?: Error) =>
  error instanceof ApiError && PASSING.includes(error.code);

/** Loads again a while after each answer for as long as `waiting`, and through a lost connection. */
export function usePolling(loaded: Loaded<unknown>, waiting: boolean, milliseconds: number): void {
  const interrupted = isPassing(loaded.error);
  useEffect(() => {
    if (!waiting && !interrupted) return;
    const timer = setTimeout(loaded.reload, interrupted ? RETRY_MS : milliseconds);
    return () => clearTimeout(timer);
  }, [loaded.data, loaded.error, waiting]);
}
