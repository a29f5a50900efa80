import { BookOpen } from "lucide-preact";
import type { PlayExtension } from "../play/extension";
import { t } from "./messages";
import { openReference } from "./reference";

export default {
  MenuItems: ({ close }) => (
    <button
      type="button"
      onClick={() => {
        close();
        openReference();
      }}
    >
      <BookOpen aria-hidden />
      {t("reference.title")}
    </button>
  ),
} satisfies PlayExtension;
