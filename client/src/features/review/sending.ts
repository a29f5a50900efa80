import { effect, signal } from "@preact/signals";
import { ApiError, api, asFile } from "../../wire/api";
import { t } from "./messages";

const MOST_BYTES = 32_000_000;
const PAUSE_MS = 1000;

/** The files of the batch that the server has not yet got. They go on from any page. */
export const unsent = signal<readonly File[]>([]);
/** Why they have stopped going. */
export const stoppage = signal<Error | null>(null);
/** What was wrong with those that were never sent. */
export const unsendable = signal<readonly string[]>([]);

let sending: Promise<void> | null = null;

export const faultOf = (file: File) => (file.size > MOST_BYTES ? t("upload.tooLarge") : null);

/** Adds files to the batch, and goes on with any that had stopped. */
export function send(files: readonly File[] = []): void {
  const faults = files.filter(faultOf).map((file) => `${file.name}: ${faultOf(file)}`);
  unsendable.value = [...unsendable.value, ...faults];
  unsent.value = [...unsent.value, ...files.filter((file) => !faultOf(file))];
  stoppage.value = null;
  sending ??= sendAll().finally(() => {
    sending = null;
  });
}

export async function clearBatch(): Promise<void> {
  unsent.value = [];
  await sending;
  unsendable.value = [];
  stoppage.value = null;
  await api.delete("/api/uploads");
}

export async function dismissBatch(): Promise<void> {
  await api.post("/api/uploads/dismiss");
  unsendable.value = [];
}

async function sendAll(): Promise<void> {
  for (let file = unsent.value[0]; file; file = unsent.value[0]) {
    try {
      await sendOne(file);
      unsent.value = unsent.value.filter((other) => other !== file);
    } catch (error) {
      if (!(error instanceof ApiError && error.code === "too_fast")) {
        stoppage.value = error as Error;
        return;
      }
      await new Promise((resume) => setTimeout(resume, PAUSE_MS));
    }
  }
}

async function sendOne(file: File): Promise<void> {
  // A folder, or a file that has gone, would otherwise look like a lost connection.
  const bytes = await file.arrayBuffer().catch(() => null);
  if (bytes) {
    const params = { query: { name: file.name } };
    await api.post("/api/uploads", { params, ...asFile(new Blob([bytes])) });
  } else {
    unsendable.value = [...unsendable.value, `${file.name}: ${t("upload.unreadable")}`];
  }
}

effect(() => {
  if (!unsent.value.length) return;
  const askFirst = (event: Event) => event.preventDefault();
  addEventListener("beforeunload", askFirst);
  return () => removeEventListener("beforeunload", askFirst);
});
