import { Deferred } from "../../lib/Deferred";
import { account } from "../../wire/account";
import { isEntered } from "./state";

/** On every page. It fetches its code only for those who may be in an event. */
export function Watch() {
  const mayBeCalled = isEntered.value || Boolean(account.value);
  return <Deferred when={mayBeCalled} load={() => import("./Summons")} />;
}
