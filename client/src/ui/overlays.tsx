import { signal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useEffect } from "preact/hooks";
import { useLocation } from "preact-iso/router";

const TOAST_MS = 4000;
const ANNOUNCEMENTS_KEPT = 6;

type Draw = (close: () => void) => ComponentChildren;

const overlay = signal<Draw | null>(null);
const toastText = signal("");
const announcements = signal<{ id: number; text: string }[]>([]);
let toastTimer = 0;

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
  const earlier = announcements.peek();
  const id = (earlier.at(-1)?.id ?? 0) + 1;
  announcements.value = [...earlier, { id, text }].slice(-ANNOUNCEMENTS_KEPT);
}

export function Overlays() {
  const close = () => (overlay.value = null);
  useEffect(() => void close(), [useLocation().path]);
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
