const KEPT_MS = 60_000;

/** Hands the player a file. It is `unknown` because `api` knows the types of JSON replies only. */
export function download(blob: unknown, name: string): void {
  const href = URL.createObjectURL(blob as Blob);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEPT_MS);
}
