import { useEffect, useRef } from "preact/hooks";

/** Keeps a list's current row in its middle. `scrollIntoView` would move the whole panel too. */
export function useCentred(otherwise: "start" | "end", inputs: readonly unknown[]) {
  const element = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const list = element.current as HTMLDivElement;
    const row = list.querySelector<HTMLElement>('[aria-current="true"]');
    if (row) list.scrollTop = row.offsetTop - (list.clientHeight - row.offsetHeight) / 2;
    else list.scrollTop = otherwise === "end" ? list.scrollHeight : 0;
  }, inputs);
  return element;
}
