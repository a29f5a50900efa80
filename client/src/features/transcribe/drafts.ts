/** The drafts that this browser keeps, each with the keys that the server has yet to see. */
import { recall, remember } from "../../lib/stored";
import type { Draft } from "../../wire/types";
import { deskFor } from "./desk";
import type { Work } from "./typist";

export const VERSION = 1;
export const MOST_DRAFTS = 20;

const keyOf = (id: string) => `transcript.${id}`;

export function draftIds(): string[] {
  const ids = recall("transcripts");
  return Array.isArray(ids) ? ids : [];
}

/** Null for one that is gone, or of another version, which is then left as it is. */
export function loadWork(id: string): Work | null {
  const saved = recall(keyOf(id)) as Partial<Work> | undefined;
  if (saved?.desk?.draft?.version !== VERSION) return null;
  return { desk: { ...deskFor(saved.desk.draft), ...saved.desk }, queue: saved.queue ?? [] };
}

export const savedForm = ({ desk, queue }: Work): Work => ({ desk: { ...desk, past: [] }, queue });

/** False if the browser would not keep it. */
export const saveWork = (id: string, work: Work) => remember(keyOf(id), savedForm(work));

export function addDraft(draft: Draft): string {
  const id = Date.now().toString(36);
  saveWork(id, { desk: deskFor(draft), queue: [] });
  remember("transcripts", [id, ...draftIds()]);
  return id;
}

export function removeDraft(id: string): void {
  remember(keyOf(id), undefined);
  remember(
    "transcripts",
    draftIds().filter((other) => other !== id),
  );
}
