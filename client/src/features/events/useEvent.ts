import { useRef, useState } from "preact/hooks";
import { usePolling } from "../../lib/usePolling";
import { type ApiError, api } from "../../wire/api";
import type { EventView } from "../../wire/types";

const SECONDS = 2;

export interface Live {
  event: EventView;
  /** Asks at once, as after a change of one's own. */
  refresh: () => void;
}

/** The options of a request about an event. */
export const about = <More extends object>(event_id: string, more = {} as More) => ({
  params: { path: { event_id, ...more } },
});

/** An event, kept up to date. Of a table it has the pairings of `round`, or of the current one. */
export function useEvent(id: string, round = 0) {
  const [state, setState] = useState<{ event?: EventView; error?: ApiError }>({});
  const [asked, setAsked] = useState(0);
  const held = useRef<{ round: number; event: EventView }>(undefined);

  usePolling(
    async (isWanted) => {
      const seen = held.current?.round === round ? held.current.event.revision : undefined;
      try {
        const params = { path: { event_id: id }, query: { round, seen } };
        const event = await api.get("/api/events/{event_id}", { params });
        if (!isWanted()) return null;
        if (event) held.current = { round, event };
        setState((old) => (event || old.error ? { event: held.current?.event } : old));
      } catch (caught) {
        const error = caught as ApiError;
        const isGone = error.code === "not_found" || error.code === "malformed";
        if (isWanted()) setState({ error, event: isGone ? undefined : held.current?.event });
        if (isGone) return null;
      }
      return SECONDS;
    },
    [id, round, asked],
  );
  return { ...state, refresh: () => setAsked((count) => count + 1) };
}
