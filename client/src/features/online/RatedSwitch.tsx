import { stored } from "../../lib/stored";
import { Switch } from "../../ui";
import { account } from "../../wire/account";
import { t } from "./messages";

const wish = stored<boolean>("onlineRated", false);

export const wantsRated = () => Boolean(account.value) && wish.value;

/** A guest is shown nothing. */
export function RatedSwitch({ hint }: { hint: string }) {
  if (!account.value) return null;
  return (
    <Switch
      label={t("rated")}
      hint={hint}
      checked={wish.value}
      onChange={(on) => (wish.value = on)}
    />
  );
}
