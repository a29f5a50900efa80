import { signal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useEffect, useLayoutEffect } from "preact/hooks";
import { useLocation } from "preact-iso/router";

const TOAST_MS = 4000;
const ANNOUNCEMENTS_KEPT = 6;
/** Long enough to be read out. After that it would only mislead a reader who browses the page. */
const ANNOUNCEMENT_MS = 30_000;

type Draw = (close: () => void) => ComponentChildren;

const overlay = signal<Draw | null>(null);
const toastText = signal("");
export const announcements = signal<{ id: number; text: string }[]>([]);
let toastTimer = 0;
let announced = 0;

/** Draws a dialog over whichever page is open, until it closes or the address changes. */
export function openOverlay(draw: Draw): void {
  overlay.value = draw;
}

/** A short passing message, such as "Link copied". */
export function toast(text: string): void {
  toastText.value = text;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => (toastText.value = ""), TOAST_MS);
}

/** Says something to screen readers only. */
export function announce(text: string): void {
  const id = ++announced;
  announcements.value = [...announcements.peek(), { id, text }].slice(-ANNOUNCEMENTS_KEPT);
  setTimeout(() => {
    announcements.value = announcements.peek().filter((each) => each.id !== id);
  }, ANNOUNCEMENT_MS);
}

export function Overlays() {
  const close = () => (overlay.value = null);
  const { path } = useLocation();
  useEffect(() => void close(), [path]);
  // Before the new page's effects, so that what it announces on arrival is kept.
  useLayoutEffect(() => {
    announcements.value = [];
  }, [path]);
  return (
    <>
      {overlay.value?.(close)}
      <div role="status">{toastText.value && <p class="toast">{toastText.value}</p>}</div>
      <div class="visually-hidden" role="log" aria-live="polite">
        {announcements.value.map(({ id, text }) => (
          <p key={id}>{text}</p>
        ))}
      </div>
    </>
  );
}
