import { stored } from "../../lib/stored";
import { t } from "./messages";

export const ownName = stored<string>("onlineName", "");

export function NameField() {
  return (
    <label class="field">
      {t("name")}
      <input
        value={ownName.value}
        onInput={(event) => (ownName.value = event.currentTarget.value)}
        placeholder={t("name.hint")}
        maxLength={30}
        pattern=".*\S.*"
        required
        autocomplete="nickname"
        enterKeyHint="done"
      />
    </label>
  );
}
