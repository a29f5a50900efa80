import type { RefObject } from "preact";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import type { Offers } from "./actions";
import type { Turn } from "./useTurn";

const DOUBLE_TAP_MS = 350;
const DOUBLE_TAP_PIXELS = 30;

/**
 * Swallows the second half of a double tap on the main button or the dice, which by then stand
 * for the next action: it would roll for the other player, or offer a double unasked.
 */
export function useDoubleTapGuard() {
  const last = useRef<MouseEvent | null>(null);
  return (event: MouseEvent) => {
    const guarded = '.play-offers > :not([data-action="undo"]), .dice';
    if (event.detail === 0 || !(event.target as Element).closest(guarded)) {
      last.current = null;
      return;
    }
    const first = last.current;
    const repeated =
      first &&
      event.timeStamp - first.timeStamp < DOUBLE_TAP_MS &&
      Math.hypot(event.clientX - first.clientX, event.clientY - first.clientY) < DOUBLE_TAP_PIXELS;
    if (repeated) event.stopPropagation();
    else last.current = event;
  };
}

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
      // A key held down must not run through several decisions.
      if (event.repeat && event.key === "Enter") return event.preventDefault();
      if (event.repeat) return;
      const { main, others } = latest.current.offers;
      const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
      const unfocused = target === document.body && (key === "Enter" || key === " ");
      const offer = unfocused ? main : [main, ...others].find(({ keys }) => keys?.includes(key));
      if (offer) {
        event.preventDefault();
        offer.run?.();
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
