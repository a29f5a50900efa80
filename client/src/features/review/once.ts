const DOUBLE_TAP_MS = 600;
const DOUBLE_TAP_PIXELS = 30;

/**
 * For a button that gives way to another, or to a link, which the second half of a double tap
 * would press. It listens on the window, since by then the whole page may have changed.
 */
export const once = (act: () => void) => (first: MouseEvent) => {
  const swallow = (second: MouseEvent) => {
    const distance = Math.hypot(second.clientX - first.clientX, second.clientY - first.clientY);
    const isLate = second.timeStamp - first.timeStamp >= DOUBLE_TAP_MS;
    if (isLate || second.detail === 0 || distance >= DOUBLE_TAP_PIXELS) return;
    second.preventDefault();
    second.stopPropagation();
  };
  addEventListener("click", swallow, { capture: true, once: true });
  act();
};
