import type { ComponentChildren } from "preact";
import { useEffect } from "preact/hooks";
import { Page } from "../../ui";
import { account, announceChange } from "../../wire/account";
import type { Welcome } from "../../wire/types";
import { t } from "./messages";
import { onward } from "./onward";
import { RecoveryCode } from "./RecoveryCode";
import "./account.css";

/** Loads the page afresh, since all that this tab and the others hold was another player's. */
export function goOn(next?: string): void {
  announceChange();
  location.replace(onward(next, location.origin));
}

interface Props {
  title: string;
  /** The other ways in. */
  footer?: ComponentChildren;
  children: ComponentChildren;
}

/** The page of each way in. */
export function Entrance({ title, footer, children }: Props) {
  return (
    <Page title={title} class="account-entrance">
      <div class="card stack">{children}</div>
      {footer}
    </Page>
  );
}

export function KeepCode({ welcome, next }: { welcome: Welcome; next?: string }) {
  useEffect(() => {
    account.value = welcome.account;
    announceChange();
  }, []);
  return (
    <Entrance title={t("code.title")}>
      <RecoveryCode
        name={welcome.account.name}
        code={welcome.recovery_code}
        onKept={() => goOn(next)}
      />
    </Entrance>
  );
}
