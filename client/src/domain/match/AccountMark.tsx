import { UserRoundCheck } from "lucide-preact";
import { t } from "./messages";
import "./accountMark.css";

/** Goes before an account's name. It is a picture, so that no guest can type it. */
export function AccountMark() {
  return (
    <span class="account-mark" role="img" aria-label={t("account")} title={t("account")}>
      <UserRoundCheck aria-hidden />
    </span>
  );
}
