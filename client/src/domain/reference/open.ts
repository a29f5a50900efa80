import { h } from "preact";
import { withMessages } from "../../lib/i18n";
import { openOverlay, toast } from "../../ui";
import { t } from "../../wire/messages";

/** Opens the rules over the page, or one term of the glossary. Its code loads on first use. */
export function openReference(term?: string): void {
  withMessages(import("./ReferenceDialog")).then(
    ({ ReferenceDialog }) => openOverlay((onClose) => h(ReferenceDialog, { term, onClose })),
    () => toast(t("error.unreachable")),
  );
}
