import type { EventView } from "../../wire/types";
import { t } from "./messages";
import { Sides } from "./Pairing";
import { roundName } from "./words";

/** The earliest round worth drawing: those that are over give way while the bracket is large. */
export const firstShown = ({ round, rounds }: EventView) =>
  Math.max(1, Math.min(round, rounds - 3));

export function Bracket({ event }: { event: EventView }) {
  const first = firstShown(event);
  const rounds = Array.from({ length: event.rounds - first + 1 }, (_, i) => first + i);
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
    <section class="event-bracket" aria-label={t("bracket")} tabIndex={0}>
      {rounds.map((round) => (
        <div key={round}>
          <h3>{roundName(event, round)}</h3>
          <ol>
            {event.pairings
              .filter((pairing) => pairing.round === round)
              .map((pairing) => (
                <li key={pairing.number}>
                  <Sides event={event} pairing={pairing} />
                </li>
              ))}
          </ol>
        </div>
      ))}
    </section>
  );
}
