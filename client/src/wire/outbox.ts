import type { Act, MatchAction, MatchView, Side } from "./types";

/** An action as the player asked for it, looking at `seen`. */
export interface Wish {
  seen: MatchView;
  action: MatchAction;
  /** Who gives up. */
  color?: Side;
}

export const isWayOut = (type: string): type is "concede" | "end_session" =>
  type === "concede" || type === "end_session";

/** Giving up answers no one position, so it may follow an action that is still under way. */
export const isGivingUp = ({ type }: MatchAction) => isWayOut(type) || type === "resign";

/** What to send in answer to `view`, if the wish still means there what it meant when made. */
function fitted({ seen, action, color }: Wish, view: MatchView): MatchAction | undefined {
  if (isWayOut(action.type)) {
    const cost = ({ forfeits }: MatchView) => (color && forfeits?.[color]) || 0;
    const type = view.can.find(isWayOut);
    return type && cost(view) <= cost(seen) ? { type } : undefined;
  }
  const isSame =
    action.type === "resign"
      ? view.game.actor === color &&
        view.results.length === seen.results.length &&
        view.game.cube.value === seen.game.cube.value
      : view.seq === seen.seq;
  return isSame && view.can.includes(action.type) ? action : undefined;
}

/** Sends wishes one at a time. Each is taken or refused by the server, or given to `onUnsent`. */
export function outbox(send: (act: Act) => void, onUnsent: (action: MatchAction) => void) {
  const wishes: Wish[] = [];
  /** The state to which the first of them has been sent in answer. */
  let answered: number | null = null;

  function dropFirst(): void {
    wishes.shift();
    answered = null;
  }

  return {
    add(wish: Wish): void {
      if (!wishes.some(({ action }) => action.type === wish.action.type)) wishes.push(wish);
    },

    /** `again` repeats what has been sent, since the connection may have lost it. */
    flush(view: MatchView, again = false): void {
      for (let [wish] = wishes; wish; [wish] = wishes) {
        const action = fitted(wish, view);
        // When the match moves on, that shows an action taken. Only its end shows a player gone.
        const isLeaving = isWayOut(wish.action.type) || wish.action.type === "claim";
        const isTaken = isLeaving ? view.result : !action || answered !== view.seq;
        if (answered !== null && isTaken) {
          dropFirst();
        } else if (!action) {
          dropFirst();
          onUnsent(wish.action);
        } else {
          if (again || answered !== view.seq) {
            send({ type: "act", seq: view.seq, action, color: wish.color });
          }
          answered = view.seq;
          return;
        }
      }
    },

    refused(): void {
      if (answered !== null) dropFirst();
    },

    abandon(): void {
      for (const { action } of wishes.splice(answered === null ? 0 : 1)) onUnsent(action);
    },
  };
}
