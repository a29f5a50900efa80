import { BookOpen } from "lucide-preact";
import type { PlayExtension } from "../../domain/match/extension";
import { openReference } from "../../domain/reference/open";
import { t } from "./messages";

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
