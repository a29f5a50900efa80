import { download } from "../../lib/download";
import { toast } from "../../ui";
import { api } from "../../wire/api";
import { t } from "./messages";

/** It is fetched, not linked to, so that a refusal is shown as a sentence. */
export async function downloadAll(): Promise<void> {
  toast(t("export.begun"));
  try {
    download(await api.get("/api/account/export", { parseAs: "blob" }), "barpoint.zip");
  } catch (error) {
    toast((error as Error).message);
  }
}
