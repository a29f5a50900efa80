import { Check } from "lucide-preact";
import type { EventView, PairingView, Side } from "../../wire/types";
import { t } from "./messages";
import { endedEarly } from "./reading";
import { nameOf } from "./words";

interface Props {
  event: EventView;
  pairing: PairingView;
}

function Line({ event, pairing, side }: Props & { side: Side }) {
  const { score, decision, winner } = pairing;
  const entrant = pairing[side];
  const isBye = entrant === null && (decision === "bye" || event.terms.system !== "knockout");
  const hasWon = entrant !== null && entrant === winner && decision !== "bye";
  const hasLost = decision && decision !== "bye" && !hasWon;
  return (
    <span
      class={`event-line ${hasWon ? "won" : ""} ${hasLost || isBye ? "muted" : ""}`}
      data-you={entrant !== null && entrant === event.you}
    >
      <bdi>{isBye ? t("bye") : nameOf(event, entrant)}</bdi>
      {hasWon && <Check role="img" aria-label={t("won")} />}
      {score && event.terms.length > 1 && !endedEarly(event, pairing) && <b>{score[side]}</b>}
    </span>
  );
}

/** The two sides of a pairing, with the score and who has won. */
export function Sides(props: Props) {
  return (
    <span class="event-sides" data-status={props.pairing.status}>
      <Line {...props} side="white" />
      <Line {...props} side="black" />
    </span>
  );
}
