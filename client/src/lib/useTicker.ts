import { useEffect, useState } from "preact/hooks";

/** Draws the component again at each interval, for as long as it is `active`. */
export function useTicker(active: boolean, milliseconds: number): void {
  const [, setTicks] = useState(0);
  useEffect(() => {
    if (!active) return;
    const timer = setInterval(() => setTicks((ticks) => ticks + 1), milliseconds);
    return () => clearInterval(timer);
  }, [active]);
}

/** As "3:05", rounded up so that 0:00 means that the time is gone. */
export function minutesAndSeconds(milliseconds: number): string {
  const seconds = Math.ceil(Math.max(0, milliseconds) / 1000);
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}
