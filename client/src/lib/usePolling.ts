import { useEffect } from "preact/hooks";

/**
 * Asks now, and again after the seconds that `ask` returns, until it returns null. By default a
 * hidden page asks nothing, so nobody is taken to a match while they are not looking.
 */
export function usePolling(
  ask: (isWanted: () => boolean) => Promise<number | null>,
  inputs: readonly unknown[],
  { whileHidden = false } = {},
): void {
  useEffect(() => {
    let timer = 0;
    let turn = 0;
    async function poll(): Promise<void> {
      clearTimeout(timer);
      const own = ++turn;
      if (document.hidden && !whileHidden) return;
      const seconds = await ask(() => own === turn);
      if (seconds !== null && own === turn) timer = setTimeout(poll, 1000 * seconds);
    }
    poll();
    document.addEventListener("visibilitychange", poll);
    return () => {
      turn++;
      clearTimeout(timer);
      document.removeEventListener("visibilitychange", poll);
    };
  }, inputs);
}
