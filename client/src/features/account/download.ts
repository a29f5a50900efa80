import { toast } from "../../ui";
import { api } from "../../wire/api";
import { t } from "./messages";

const KEPT_MS = 60_000;

/** It is fetched, not linked to, so that a refusal is shown as a sentence. */
export async function downloadAll(): Promise<void> {
  toast(t("export.begun"));
  try {
    const zip: unknown = await api.get("/api/account/export", { parseAs: "blob" });
    const href = URL.createObjectURL(zip as Blob);
    Object.assign(document.createElement("a"), { href, download: "barpoint.zip" }).click();
    setTimeout(() => URL.revokeObjectURL(href), KEPT_MS);
  } catch (error) {
    toast((error as Error).message);
  }
}
