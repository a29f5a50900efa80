/**
 * A tap or key that was meant for what stood there before does nothing. One listener on the window
 * judges every control of every page, so a screen need do nothing to be covered.
 */
import { stored } from "../lib/stored";

/** Nobody reads a new button and aims at it in less. */
const GLANCE_MS = 300;
/** The slowest double tap, and how far its second half may stray. */
const DOUBLE_TAP_MS = 700;
const DOUBLE_TAP_PIXELS = 30;

const CONTROLS = 'button, a, summary, label, dialog, [role="button"]';
const BUTTONS = 'button, a, summary, [role="button"]';
const SCREENS = "main, dialog";

/**
 * A control's `data-pace`, for the few that a quick player does not read. A "free" one can be undone
 * and takes every tap. An "expected" one, such as Roll, refuses only a double tap's second half.
 */
export type Pace = "free" | "expected";

export interface Press {
  at: number;
  /** Where the finger was, or which key. */
  by: { x: number; y: number } | string;
  /** A new object whenever the control changes its meaning, which it has had `since` then. */
  control: { since: number };
  pace?: Pace;
  /** Whether pressing it again would send the same thing twice. */
  commits?: boolean;
}

function isAlike({ by: first }: Press, { by: second }: Press): boolean {
  if (typeof first === "string" || typeof second === "string") return first === second;
  return Math.hypot(first.x - second.x, first.y - second.y) < DOUBLE_TAP_PIXELS;
}

/** `last` is the latest press that was let through. */
export function isStray(press: Press, last?: Press): boolean {
  const { at, control, pace, commits } = press;
  if (pace === "free") return false;
  const age = pace === "expected" ? Number.POSITIVE_INFINITY : at - control.since;
  if (!last || !isAlike(last, press)) return age < GLANCE_MS;
  if (control === last.control && !commits) return false;
  return age < DOUBLE_TAP_MS || (last.pace !== "free" && at - last.at < DOUBLE_TAP_MS);
}

const known = new WeakMap<Element, { meaning: string; since: number }>();

function meaningOf(element: Element): string {
  if (element.matches(SCREENS)) return "";
  const name = element.getAttribute("aria-label") ?? element.textContent;
  // A count or a clock that ticks within a button leaves it the same button.
  return `${name.replace(/\d+/g, "")} ${element.getAttribute("aria-expanded")}`;
}

function noteControls(): void {
  const now = performance.now();
  const opened = [...document.querySelectorAll(SCREENS)].filter((screen) => !known.has(screen));
  for (const element of document.querySelectorAll(`${CONTROLS}, ${SCREENS}`)) {
    const meaning = meaningOf(element);
    if (known.get(element)?.meaning === meaning) continue;
    // The player asked for a new page or dialog, and is not surprised by what it holds.
    const asked = opened.some((screen) => screen.contains(element));
    known.set(element, { meaning, since: asked ? now - GLANCE_MS : now });
  }
}

function swallow(event: Event): void {
  event.preventDefault();
  event.stopImmediatePropagation();
}

/** For a drawn control: what a real button does by itself on Enter. */
export function clickByKey(event: KeyboardEvent): void {
  event.currentTarget?.dispatchEvent(new MouseEvent("click", { bubbles: true }));
}

/** A `mousedown` listener: a double click on a button selects none of the text that replaces it. */
export function selectionGuard(): (event: MouseEvent) => void {
  let beganOnButton = false;
  return (event) => {
    if (event.detail < 2) beganOnButton = Boolean((event.target as Element).closest(BUTTONS));
    else if (beganOnButton) event.preventDefault();
  };
}

/** Keys count too, since whatever a key presses is sent a click. */
export function ignoreStrayTaps(): void {
  let last: Press | undefined;
  let key = "";

  const onKey = (event: KeyboardEvent) => {
    // Enter held down must not run through several decisions.
    const isHeld = event.repeat && event.key === "Enter";
    if (isHeld && !(event.target as Element).matches("textarea")) return swallow(event);
    if (event.key !== key) last = undefined;
    key = event.key;
  };
  addEventListener("keydown", onKey, true);
  // A script that drives the page taps faster than any finger, and may turn the rest off.
  if (!stored("ignoreStrayTaps", true).peek()) return;

  const onClick = (event: MouseEvent) => {
    const element = (event.target as Element).closest(CONTROLS);
    const control = element && known.get(element);
    // Arrow keys click their way along a row of radio buttons.
    if (!control || (!event.detail && key.startsWith("Arrow"))) return;
    const isIdle = element.matches('[aria-disabled="true"]');
    const press: Press = {
      at: event.timeStamp,
      by: event.detail ? { x: event.clientX, y: event.clientY } : key,
      control,
      pace: isIdle ? "free" : ((element.getAttribute("data-pace") ?? undefined) as Pace),
      commits: element.matches('.primary, .danger, [type="submit"], [data-commits]'),
    };
    if (isStray(press, last)) swallow(event);
    // A tap on a button that is waiting for the server does not end a double tap.
    else if (!(isIdle && last && isAlike(last, press))) last = press;
  };
  addEventListener("click", onClick, true);
  addEventListener("mousedown", selectionGuard(), true);
  new MutationObserver(noteControls).observe(document.body, {
    subtree: true,
    childList: true,
    characterData: true,
    attributeFilter: ["aria-label", "aria-expanded"],
  });
}
