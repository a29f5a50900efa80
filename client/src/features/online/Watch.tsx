import { useLocation } from "preact-iso/router";
import { Deferred } from "../../lib/Deferred";
import { leftMatch } from "./state";

/** On every page but a match's. It fetches its code only for those who have just left one. */
export function Watch() {
  const isAtMatch = useLocation().path.startsWith("/match/");
  const mayHear = !isAtMatch && (leftMatch.value?.until ?? 0) > Date.now();
  return <Deferred when={mayHear} load={() => import("./rematch")} />;
}
