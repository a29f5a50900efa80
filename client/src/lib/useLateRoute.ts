import { useEffect, useRef } from "preact/hooks";
import { useLocation } from "preact-iso/router";

/** `route`, for the end of a request: it does nothing once the player has left this page. */
export function useLateRoute(): (to: string, replace?: boolean) => void {
  const { route, path } = useLocation();
  const here = useRef<string | null>(path);
  useEffect(
    () => () => {
      here.current = null;
    },
    [],
  );
  // A page stays up until the next one has loaded, so the address can change before it goes.
  return (to, replace) => {
    if (here.current === location.pathname) route(to, replace);
  };
}
