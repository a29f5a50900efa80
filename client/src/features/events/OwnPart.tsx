import { useEffect } from "preact/hooks";
import { useLocation } from "preact-iso/router";
import { Button } from "../../ui";
import type { EventView } from "../../wire/types";
import { t } from "./messages";
import { situationOf } from "./reading";
import { nameOf, roundName } from "./words";

const followed = new Set<string>();

/** What the player who is looking is to do now. It takes them to a match that has become ready. */
export function OwnPart({ event }: { event: EventView }) {
  const { route } = useLocation();
  const situation = situationOf(event);
  const pairing = situation && "pairing" in situation ? situation.pairing : null;
  const isAwaited = pairing?.awaited.some((side) => pairing[side] === event.you);
  // An organiser is in the middle of other work, and goes when ready.
  const due = isAwaited && !event.organising ? pairing?.match_id : null;
  useEffect(() => {
    if (!due || followed.has(due)) return;
    followed.add(due);
    route(`/match/${due}`);
  }, [due]);

  if (!situation) return null;
  const opponent = pairing && (pairing.white === event.you ? pairing.black : pairing.white);
  const values = {
    name: nameOf(event, opponent),
    round: pairing ? roundName(event, pairing.round) : "",
    place: event.standings.find(({ entrant }) => entrant === event.you)?.place ?? "",
  };
  const isTaken = event.terms.on_screen && !event.organising;
  const willPlay = situation.kind === "entered" || situation.kind === "waiting";
  return (
    <p class={`notice event-own ${pairing ? "good" : "info"}`} role="status">
      <span>
        {t(`own.${situation.kind}`, values)} {willPlay && t(isTaken ? "own.taken" : "own.told")}
      </span>
      {pairing?.match_id && (
        <Button kind="primary" href={`/match/${pairing.match_id}`}>
          {t("play")}
        </Button>
      )}
    </p>
  );
}
