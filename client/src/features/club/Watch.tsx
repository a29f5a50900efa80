import { Deferred } from "../../lib/Deferred";
import { account } from "../../wire/account";
import { expectsNews } from "./state";

/** On every page. A newcomer fetches none of its code. */
export function Watch() {
  const mayHaveNews = expectsNews.value || Boolean(account.value);
  return <Deferred when={mayHaveNews} load={() => import("./Courier")} />;
}
