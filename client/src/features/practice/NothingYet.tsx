import { Dices, ScanSearch } from "lucide-preact";
import { Button } from "../../ui";
import { t } from "./messages";

/** What to do before any match has been reviewed. */
export function NothingYet({ promise }: { promise: string }) {
  return (
    <div class="card stack">
      <ol class="practice-how">
        <li>{t("how.play")}</li>
        <li>{t("how.review")}</li>
        <li>{promise}</li>
      </ol>
      <div class="row">
        <Button kind="primary" icon={ScanSearch} href="/review">
          {t("toReview")}
        </Button>
        <Button icon={Dices} href="/">
          {t("toPlay")}
        </Button>
      </div>
    </div>
  );
}
