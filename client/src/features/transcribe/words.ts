import type { Draft, DraftTurn, Side } from "../../wire/types";
import { t } from "./messages";

export const nameOf = (draft: Draft, side: Side) => draft[side] || t(side);

export const pairing = (draft: Draft) => `${nameOf(draft, "white")} – ${nameOf(draft, "black")}`;

export function describeTurn(turn: DraftTurn, before?: DraftTurn): string {
  const mark = turn.stands ? " !" : "";
  if (turn.deed === "resign") return t("deed.resign", { kind: t(turn.resigns ?? "single") });
  if (turn.deed === "beaver" && before?.deed === "beaver") return t("deed.raccoon");
  if (turn.deed !== "roll") return t(`deed.${turn.deed}`) + mark;
  return turn.dice ? `${turn.dice.join("")}: ${turn.play || "–"}${mark}` : t("noRoll");
}
