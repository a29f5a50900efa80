import { useEffect, useState } from "preact/hooks";
import { applyMoves, Board, DieIcon, diceOf, opponent } from "../../board";
import { motion } from "../../lib/settings";
import { useLoad } from "../../lib/useLoad";
import { Dialog, Problem, Spinner } from "../../ui";
import { api } from "../../wire/api";
import type { PlayedOut, Scene } from "../../wire/types";
import { t } from "./messages";

type Roll = [number, number];

interface RollsProps {
  rolls: readonly Roll[];
  chosen?: Roll;
  onPick: (roll: Roll) => void;
}

export function Rolls({ rolls, chosen, onPick }: RollsProps) {
  return (
    <ul class="reason-rolls" aria-label={t("rolls")}>
      {rolls.map((roll) => (
        <li key={roll.join()}>
          <button
            type="button"
            aria-label={t("roll.show", { roll: roll.join("-") })}
            aria-pressed={chosen && roll === chosen}
            ref={roll === chosen ? centre : undefined}
            onClick={() => onPick(roll)}
          >
            <DieIcon value={roll[0]} color="white" />
            <DieIcon value={roll[1]} color="white" />
          </button>
        </li>
      ))}
    </ul>
  );
}

/** On a phone the dialog's rolls scroll in one line. It has no size until it has opened. */
const centre = (button: HTMLElement | null) =>
  void requestAnimationFrame(() => button?.scrollIntoView({ block: "nearest", inline: "center" }));

interface Props {
  scene: Scene;
  rolls: readonly Roll[];
  first: Roll;
  onClose: () => void;
}

/** One of a reason's rolls, played on a board after each of the plays that it compares. */
export function RollDialog({ scene, rolls, first, onClose }: Props) {
  const [roll, setRoll] = useState(first);
  const { data, error, reload } = useLoad(
    () => api.post("/api/coach/show", { body: { ...scene, roll } }),
    [roll],
  );
  const hasHit = Boolean(data?.some(({ steps }) => steps.some((step) => step.hit)));
  const title = t(scene.own_rolls ? "roll.yours" : "roll.theirs", { roll: roll.join("-") });
  return (
    <Dialog title={title} wide={scene.plays.length > 1} onClose={onClose}>
      {rolls.length > 1 && <Rolls rolls={rolls} chosen={roll} onPick={setRoll} />}
      {error && <Problem error={error} onRetry={reload} />}
      <div class={`roll-boards ${scene.plays.length > 1 ? "two" : ""}`}>
        {data?.map((shown) => (
          <Played key={`${roll} ${shown.after}`} {...{ shown, roll, scene, hasHit }} />
        ))}
        {!data && !error && <Spinner />}
      </div>
      {scene.own_rolls && scene.plays.length > 0 && <small>{t("roll.still")}</small>}
    </Dialog>
  );
}

interface PlayedProps {
  shown: PlayedOut;
  roll: Roll;
  scene: Scene;
  /** Whether the roll hits after either play. If not, hitting is beside the point. */
  hasHit: boolean;
}

/** The checkers move one at a time, after a moment in which to take in the board. */
function Played({ shown, roll, scene, hasHit }: PlayedProps) {
  const { after, board, roller, steps, notation } = shown;
  const [made, setMade] = useState(motion() ? 0 : steps.length);
  useEffect(() => {
    if (made === steps.length) return;
    const timer = setTimeout(() => setMade(made + 1), (made ? 1.5 : 3) * motion());
    return () => clearTimeout(timer);
  }, [made]);

  const hits = steps.filter((step) => step.hit).length;
  const outcome = !steps.length ? "blocked" : hits > 1 ? "hits" : hits ? "hit" : "quiet";
  const isBest = scene.plays.length > 1 && after === scene.plays[0];
  return (
    <figure>
      <figcaption>
        {after && <strong>{t(isBest ? "roll.afterBest" : "roll.after", { play: after })}</strong>}{" "}
        {(hasHit || !steps.length) && (
          <span class={hits ? "badge warn" : "badge"}>{t(`roll.${outcome}`)}</span>
        )}
        <span class="visually-hidden">{notation}</span>
      </figcaption>
      <div>
        <Board
          fill
          position={applyMoves(board, roller, steps.slice(0, made))}
          bottom={scene.own_rolls ? roller : opponent(roller)}
          dice={diceOf(roller, roll)}
          arrows={steps.map((step) => ({ ...step, color: roller, tone: "info" }))}
        />
      </div>
    </figure>
  );
}
