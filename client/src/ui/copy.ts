import { t } from "./messages";
import { toast } from "./overlays";

/** Copies text, also over plain HTTP on a home network, where browsers withhold the clipboard. */
export async function copyText(text: string): Promise<void> {
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    const field = document.createElement("textarea");
    field.value = text;
    // Everything outside an open dialog is inert, and cannot be selected.
    (document.querySelector("dialog[open]") ?? document.body).append(field);
    field.select();
    const copied = document.execCommand("copy");
    field.remove();
    if (!copied) return toast(t("copy.failed"));
  }
  toast(t("copy.done"));
}
