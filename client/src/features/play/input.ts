import type { RefObject } from "preact";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import type { Offers } from "./actions";
import type { Turn } from "./useTurn";

/** Single-key shortcuts, and the focus following the turn: Roll, then the checkers, then Confirm. */
export function useKeyboard(screen: RefObject<HTMLElement | null>, offers: Offers, turn: Turn) {
  const { entry, view } = turn.context;
  const byKeyboard = useRef(false);
  const latest = useRef({ offers, entry });
  latest.current = { offers, entry };

  useEffect(() => {
    const onKey = (event: KeyboardEvent) => {
      const target = event.target as Element;
      if (event.ctrlKey || event.metaKey || event.altKey) return;
      if (target.closest("dialog, input, textarea, select")) return;
      byKeyboard.current = true;
      if (event.repeat) return;
      const { main, others } = latest.current.offers;
      const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
      const unfocused = target === document.body && (key === "Enter" || key === " ");
      const offer = unfocused ? main : [main, ...others].find(({ keys }) => keys?.includes(key));
      if (offer) {
        event.preventDefault();
        screen.current?.querySelector<HTMLElement>(`[data-action="${offer.id}"]`)?.click();
      } else if (key === "s") latest.current.entry.swapDice();
    };
    // A screen reader presses buttons with clicks that count no taps.
    const onClick = (event: MouseEvent) => (byKeyboard.current = event.detail === 0);
    const onPointer = () => (byKeyboard.current = false);
    addEventListener("pointerdown", onPointer, true);
    addEventListener("keydown", onKey);
    addEventListener("click", onClick, true);
    return () => {
      removeEventListener("pointerdown", onPointer, true);
      removeEventListener("keydown", onKey);
      removeEventListener("click", onClick, true);
    };
  }, []);

  const moving = view.can.includes("play") && !entry.complete && !turn.busy;
  const asked = Boolean(entry.board.prompt);
  useLayoutEffect(() => {
    if (!byKeyboard.current || asked || document.querySelector("dialog[open]")) return;
    const wanted = moving ? '.place[tabindex="0"]' : ".play-main";
    screen.current?.querySelector<HTMLElement>(wanted)?.focus();
  }, [moving, asked]);
}
