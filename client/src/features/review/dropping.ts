import { signal } from "@preact/signals";

/** Files that were dropped and that the list of reviews has not yet sent. */
export const dropped = signal<readonly File[]>([]);
export const dragging = signal(false);

/** A file dropped on any page is reviewed, where the browser would have left the page to show it. */
export function acceptDroppedFiles(): void {
  addEventListener("dragover", (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    dragging.value = true;
  });
  addEventListener("dragleave", () => {
    dragging.value = false;
  });
  addEventListener("drop", (event) => {
    dragging.value = false;
    if (!event.dataTransfer?.files.length) return;
    event.preventDefault();
    dropped.value = [...event.dataTransfer.files];
    if (location.pathname === "/review") return;
    history.pushState(null, "", "/review");
    dispatchEvent(new PopStateEvent("popstate"));
  });
}
