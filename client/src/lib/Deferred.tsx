import type { ComponentType } from "preact";
import { useEffect, useState } from "preact/hooks";
import { withMessages } from "./i18n";

type Module = { default: ComponentType };

/** Fetches a component's code only once it is needed, and does without it if that fails. */
export function Deferred({ when, load }: { when: boolean; load: () => Promise<Module> }) {
  const [loaded, setLoaded] = useState<Module>();
  useEffect(() => {
    if (when) withMessages(load()).then(setLoaded, () => {});
  }, [when]);
  return when && loaded ? <loaded.default /> : null;
}
