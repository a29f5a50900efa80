import { Undo2 } from "lucide-preact";
import type { BoardProps, MoveEntry } from "../../board";
import { formatEquity } from "../../lib/i18n";
import { settings } from "../../lib/settings";
import { type Loaded, useLoad } from "../../lib/useLoad";
import { Button, Problem } from "../../ui";
import type { StepChoice } from "../../wire/types";
import { type Advice, arrowsOf, type Candidate, type PlayAnswer } from "./advice";
import { t } from "./messages";
import "./advice.css";

export interface Trial extends Loaded<PlayAnswer | null> {
  entry: MoveEntry;
}

/**
 * Has each whole play that is made on the board compared with the best, unless there is no `ask`.
 * It asks again when one of `inputs` changes.
 */
export function useTrial(
  entry: MoveEntry,
  ask: ((steps: StepChoice[]) => Promise<Advice>) | null,
  inputs: readonly unknown[] = [],
): Trial {
  const steps = entry.steps.map(({ source, die }): StepChoice => [source, die]);
  const isWanted = Boolean(ask && entry.complete && steps.length);
  const loaded = useLoad(async () => {
    const advice = isWanted ? await ask?.(steps) : null;
    return advice?.type === "play" ? advice : null;
  }, [isWanted && steps.join(), ...inputs]);
  return { ...loaded, entry };
}

/** The play being made; once it is compared, the board before it with the arrows of both plays. */
export function triedOn({ entry, data }: Trial): BoardProps {
  return data
    ? { ...entry.boardAtStart(), arrows: arrowsOf(data) }
    : { ...entry.board, arrows: [] };
}

/** Invites the player to make a play, and then says how it compares. The reasons go below it. */
export function WhyNot({ trial, hasUndo = true }: { trial: Trial; hasUndo?: boolean }) {
  const { entry, data, error, reload } = trial;
  if (error) return <Problem error={error} onRetry={reload} />;
  return (
    <div class="why-not">
      <p aria-live="polite">
        {data?.played ? (
          <strong>{verdictOn(data.played, data.best)}</strong>
        ) : (
          <small>{t(entry.complete ? "whyNot.comparing" : "whyNot.invite")}</small>
        )}
      </p>
      {hasUndo && entry.steps.length > 0 && (
        <Button kind="quiet" icon={Undo2} label={t("whyNot.another")} onClick={entry.reset} />
      )}
    </div>
  );
}

function verdictOn(played: Candidate, best: Candidate): string {
  if (played.name === best.name) return t("whyNot.best", { play: played.name });
  const words = t(`whyNot.${played.label}`, { play: played.name });
  return settings.plain.value ? words : `${words} (${formatEquity(-played.loss)})`;
}
