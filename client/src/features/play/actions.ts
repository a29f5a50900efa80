import { Check, Dices, type LucideIcon, RotateCcw, Undo2 } from "lucide-preact";
import type { PlainActionType } from "../../wire/types";
import { t } from "./messages";
import type { Turn } from "./useTurn";

export interface Offer {
  id: string;
  text: string;
  icon?: LucideIcon;
  /** The keys that press it. */
  keys?: string[];
  /** Absent while it cannot be pressed. */
  run?: () => void;
}

export interface Offers {
  main: Offer;
  others: Offer[];
}

/** The buttons for this moment. A double is asked for twice, since it cannot be taken back. */
export function offers(turn: Turn, doubling: boolean, setDoubling: (on: boolean) => void): Offers {
  const { view, entry } = turn.context;
  const { can, game } = view;
  const when = (allowed: unknown, run: () => void) => (allowed && !turn.busy ? run : undefined);
  const send = (type: PlainActionType, text: string, more?: Partial<Offer>): Offer => ({
    id: type,
    text,
    run: when(can.includes(type), () => turn.attempt({ type })),
    ...more,
  });
  const ifOffered = (type: PlainActionType, text: string) =>
    can.includes(type) ? [send(type, text)] : [];

  if (view.result) {
    const waiting = view.you.some((side) => view.rematch_offers.includes(side));
    const state = waiting ? "waiting" : view.rematch_offers.length ? "accept" : "offer";
    const cancel = ifOffered("cancel_rematch", t(waiting ? "rematch.withdraw" : "rematch.decline"));
    return { main: send("rematch", t(`rematch.${state}`), { icon: RotateCcw }), others: cancel };
  }
  const stop = view.results.length ? ifOffered("end_session", t("endSession")) : [];
  if (game.phase === "over") return { main: send("next_game", t("nextGame")), others: stop };
  if (can.includes("take")) {
    const redouble = (["beaver", "raccoon"] as const).filter((type) => can.includes(type));
    const others = [send("drop", t("pass")), ...redouble.map((type) => send(type, t(type)))];
    return { main: send("take", t("take")), others };
  }
  if (can.includes("accept")) {
    return { main: send("accept", t("accept")), others: [send("refuse", t("refuse"))] };
  }
  if (can.includes("play")) {
    const undo = when(entry.steps.length, entry.undo);
    return {
      main: {
        id: "confirm",
        text: t(view.legal?.length ? "confirm" : "continue"),
        icon: Check,
        keys: ["c"],
        run: when(entry.complete, turn.confirm),
      },
      others: [{ id: "undo", text: t("undo"), icon: Undo2, keys: ["u", "Backspace"], run: undo }],
    };
  }
  if (doubling) {
    const cancel = when(true, () => setDoubling(false));
    return {
      main: send("double", t("doubleTo", { value: game.cube.value * 2 }), { keys: ["c"] }),
      others: [{ id: "cancel", text: t("cancel"), keys: ["u", "Escape"], run: cancel }],
    };
  }
  const text = t(game.phase === "opening" ? "throw" : "roll");
  const ask = { id: "ask-double", text: t("double"), keys: ["d"] };
  return {
    main: send("roll", text, { icon: Dices, keys: ["r"] }),
    others: can.includes("double") ? [{ ...ask, run: when(true, () => setDoubling(true)) }] : stop,
  };
}
