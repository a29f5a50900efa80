import type { ComponentType } from "preact";
import { useEffect, useState } from "preact/hooks";
import { withMessages } from "../../lib/i18n";
import { account } from "../../wire/account";
import { isEntered } from "./state";

/** On every page. It fetches its code only for those who may be in an event. */
export function Watch() {
  const [loaded, setLoaded] = useState<{ default: ComponentType }>();
  const mayBeCalled = isEntered.value || Boolean(account.value);
  useEffect(() => {
    // Without it the event's own page still leads to the match.
    if (mayBeCalled) withMessages(import("./Summons")).then(setLoaded, () => {});
  }, [mayBeCalled]);
  return mayBeCalled && loaded ? <loaded.default /> : null;
}
