import { stored } from "../../lib/stored";
import { account } from "../../wire/account";
import { t } from "./messages";

export const ownName = stored<string>("onlineName", "");

/** An account has nothing to type: the server seats it under its own name. */
export function NameField() {
  if (account.value) {
    return (
      <p>
        {t("ownName.account")}{" "}
        <strong>
          <bdi>{account.value.name}</bdi>
        </strong>
      </p>
    );
  }
  return (
    <label class="field">
      {t("ownName")}
      <input
        value={ownName.value}
        onInput={(event) => (ownName.value = event.currentTarget.value)}
        placeholder={t("ownName.hint")}
        maxLength={30}
        pattern=".*\S.*"
        required
        autocomplete="nickname"
        enterKeyHint="done"
      />
    </label>
  );
}
