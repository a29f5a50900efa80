import { ScanSearch } from "lucide-preact";
import type { PlayExtension } from "../../domain/match/extension";
import { Button } from "../../ui";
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
