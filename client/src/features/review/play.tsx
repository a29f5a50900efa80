import { ScanSearch } from "lucide-preact";
import { Button } from "../../ui";
import type { PlayExtension } from "../play/extension";
import { t } from "./messages";

export default {
  Ending: ({ view }) =>
    view.result && (
      <Button href={`/review/match/${view.id}`} icon={ScanSearch}>
        {t("start")}
      </Button>
    ),
  MenuItems: ({ view }) =>
    view.result && (
      <a href={`/review/match/${view.id}`}>
        <ScanSearch aria-hidden />
        {t("start")}
      </a>
    ),
} satisfies PlayExtension;
