import { Eye, Undo2 } from "lucide-preact";
import { useState } from "preact/hooks";
import { type Step, useMoveEntry } from "../../board";
import { playSound } from "../../lib/sound";
import { Button, toast } from "../../ui";
import type { CoachVerdict, PlayTask, PlayVerdict } from "../../wire/types";
import { explainTry, tryPlay } from "./api";
import { t } from "./messages";
import { type Reply, type StepProps, StepStage } from "./StepStage";

interface Try {
  steps: string;
  verdict: PlayVerdict;
  coach?: CoachVerdict;
}

const spelled = (steps: readonly Step[]) => steps.map((step) => [step.source, step.die]).join();

function replyTo({ verdict, coach }: Try, task: PlayTask): Reply {
  if (verdict.right) return { right: true, text: task.done };
  const played = t(coach?.about_equal ? "play.asGood" : "play.made", { play: verdict.play });
  return { right: false, text: verdict.say ?? `${played} ${coach?.fault || task.hint}` };
}

/** Making a play on the board. */
export function PlayStep(props: StepProps<PlayTask>) {
  const { lesson, index, step, task } = props;
  const [last, setLast] = useState<Try | null>(null);
  const [shown, setShown] = useState(task.shows_answer);
  const solved = Boolean(last?.verdict.right);

  const confirm = async (steps: Step[]) => {
    const verdict = await tryPlay(lesson, index, steps).catch((error) => toast(error.message));
    if (!verdict) return;
    const made = { steps: spelled(steps), verdict };
    setLast(made);
    if (verdict.right) return props.onSolved();
    playSound("refuse");
    if (!verdict.coach_knows) return;
    // The coach may be busy or still starting; the hint is enough without it.
    const coach = await explainTry(lesson, index, steps).catch(() => undefined);
    setLast((now) => (now === made ? { ...made, coach } : now));
  };

  const entry = useMoveEntry({
    position: step.board,
    turn: "white",
    roll: step.dice,
    legal: task.legal,
    onConfirm: confirm,
  });
  const judged = last?.steps === spelled(entry.steps);
  const showAnswer = () => {
    entry.reset();
    setShown(true);
  };

  return (
    <StepStage
      {...props}
      board={
        solved
          ? {
              position: entry.position,
              dice: entry.board.dice,
              lastPlay: { color: "white", steps: entry.steps },
            }
          : { ...entry.board, arrows: shown ? stillToMake(task.answer, entry.steps) : [] }
      }
      reply={last && replyTo(last, task)}
      actions={
        <>
          <Button kind="quiet" icon={Eye} onClick={showAnswer}>
            {t("showMe")}
          </Button>
          <Button
            icon={Undo2}
            label={t("undo")}
            disabled={!entry.steps.length}
            onClick={entry.undo}
          />
          {judged ? (
            <Button kind="primary" onClick={entry.reset}>
              {t("tryAgain")}
            </Button>
          ) : (
            <Button kind="primary" disabled={!entry.complete} onClick={() => confirm(entry.steps)}>
              {t("confirm")}
            </Button>
          )}
        </>
      }
    />
  );
}

/** The answer's steps not yet made; none once the learner has gone another way. */
function stillToMake(answer: readonly Step[], made: readonly Step[]): Step[] {
  const left = [...answer];
  for (const { source, target } of made) {
    const found = left.findIndex((step) => step.source === source && step.target === target);
    if (found < 0) return [];
    left.splice(found, 1);
  }
  return left;
}
