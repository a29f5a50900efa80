import { useEffect, useLayoutEffect, useMemo, useState } from "preact/hooks";
import { api } from "../../wire/api";
import { loadWork, savedForm, saveWork } from "./drafts";
import { NAMED_KEYS } from "./keys";
import { Typist, type Work } from "./typist";

/** A dialog and the board have keys of their own. */
const isTaken = ({ target }: Event) => (target as Element).closest?.("dialog, .board");

function keyOf(event: KeyboardEvent): string | null {
  const { key, ctrlKey, metaKey, altKey } = event;
  if ((ctrlKey || metaKey) && key === "z") return "u";
  // AltGr, which some keyboards need for a bracket or a star, counts as both Ctrl and Alt.
  if (metaKey || ctrlKey !== altKey || isTaken(event)) return null;
  if ((key === "Enter" || key === " ") && (event.target as Element).closest("a, button"))
    return null;
  // A die held down for too long must not write a row of doubles.
  if (event.repeat && !key.startsWith("Arrow")) return null;
  return key.length === 1 ? key.toLowerCase() : NAMED_KEYS.includes(key) ? key : null;
}

/** Gives a typist the window's keys, and saves after each. `isKept` is false if that fails. */
export function useTypist(id: string, work: Work, onKey: () => void) {
  const typist = useMemo(
    () => new Typist(work, (body) => api.post("/api/transcripts/look", { body })),
    [],
  );
  const [isKept, setKept] = useState(true);

  useLayoutEffect(() => {
    const onKeyDown = (event: KeyboardEvent) => {
      const key = keyOf(event);
      if (!key) return;
      event.preventDefault();
      onKey();
      typist.send(key);
    };
    addEventListener("keydown", onKeyDown);
    return () => removeEventListener("keydown", onKeyDown);
  }, []);

  useLayoutEffect(() => typist.work.subscribe((now) => setKept(saveWork(id, now))), []);

  useEffect(() => {
    // Another tab may have gone on with this draft.
    const catchUp = () => {
      const saved = loadWork(id);
      const isSame = JSON.stringify(saved) === JSON.stringify(savedForm(typist.work.peek()));
      if (saved && !isSame) typist.resume(saved);
    };
    addEventListener("focus", catchUp);
    typist.send();
    return () => {
      removeEventListener("focus", catchUp);
      typist.stop();
    };
  }, []);

  return { typist, isKept };
}
