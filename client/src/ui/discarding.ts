import { confirmed } from "./confirmed";
import { t } from "./messages";

/** A dialog's `onClose`, which first asks if there are changes to lose. */
export const askingFirst = (hasChanges: boolean, close: () => void) => async () => {
  const question = { title: t("discard.title"), text: t("discard.text"), action: t("discard") };
  if (!hasChanges || (await confirmed(question))) close();
};
