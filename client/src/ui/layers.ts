/** What lies over a page, such as a dialog. Escape closes the topmost, and Back the topmost dialog. */
import { useLayoutEffect, useRef } from "preact/hooks";

interface Layer {
  close: () => void;
  isModal: boolean;
  /** What opened it, then what opened the layer that held that, which may go first. */
  openers: HTMLElement[];
}

const layers: Layer[] = [];
const topDialog = () => layers.findLast(({ isModal }) => isModal);
/** Who opened the layer that has just closed, for one that takes its place. */
let lastOpeners: HTMLElement[] = [];

/**
 * Back must have an entry of the history to use up, so a dialog adds one. Taking it off again would
 * race with a link, so it stays, for the next page to replace or for Back to pass through.
 */
const isOnSpareEntry = () => Boolean(history.state?.isSpare);
let beneathSpare: string | null = null;

function addSpareEntry(): void {
  if (!isOnSpareEntry()) history.pushState({ ...history.state, isSpare: true }, "");
}

/** Call once, before the router starts. */
export function closeLayersOnEscapeAndBack(): void {
  const onKey = (event: KeyboardEvent) => {
    const top = topDialog() ?? layers.at(-1);
    const clearsSearch = (event.target as Element).matches(
      '[type="search"]:not(:placeholder-shown)',
    );
    if (event.key !== "Escape" || !top || clearsSearch) return;
    event.preventDefault();
    event.stopPropagation();
    if (!event.repeat) top.close();
  };
  addEventListener("keydown", onKey, true);

  const noteEntry = () => (beneathSpare = isOnSpareEntry() ? location.href : null);
  noteEntry();
  history.pushState = (...entry) => {
    History.prototype[isOnSpareEntry() ? "replaceState" : "pushState"].apply(history, entry);
    noteEntry();
  };
  addEventListener("popstate", () => {
    const leftSpare = beneathSpare === location.href;
    noteEntry();
    if (!leftSpare) return;
    const dialog = topDialog();
    if (!dialog) return history.back();
    addSpareEntry();
    dialog.close();
  });
}

const focused = () =>
  document.activeElement === document.body ? undefined : (document.activeElement as HTMLElement);

/** While `close` is given, this is a layer. When it goes, the focus returns to what opened it. */
export function useLayer(close: (() => void) | null, isModal = false): void {
  const latest = useRef(close);
  latest.current = close;

  useLayoutEffect(() => {
    if (!close) return;
    const openers = [focused() ?? [], lastOpeners, topDialog()?.openers ?? []].flat();
    const layer = { close: () => latest.current?.(), isModal, openers };
    layers.push(layer);
    if (isModal) addSpareEntry();
    return () => {
      layers.splice(layers.indexOf(layer), 1);
      lastOpeners = openers;
      const wasInUse = isModal || focused();
      queueMicrotask(() => {
        lastOpeners = [];
        const opener = openers.find((each) => each.isConnected);
        if (wasInUse && !focused()) opener?.focus({ preventScroll: true });
      });
    };
  }, [!close]);
}
