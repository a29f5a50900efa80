import type { ComponentChildren } from "preact";
import { type Arrow, BAR, type BoardProps, type Die, diceOf } from "../../board";
import { Prose } from "../../domain/reference/Prose";
import { Feedback, Onward, Stage, type StageFrame } from "../../domain/stage/Stage";
import type { LessonStep } from "../../wire/types";
import { t } from "./messages";

/** What the lesson gives to each kind of step. */
export interface StepProps<Task> {
  frame: StageFrame;
  lesson: string;
  index: number;
  step: LessonStep;
  task: Task;
  onSolved: () => void;
  onNext: () => void;
}

export interface Reply {
  right: boolean;
  /** In the course's markup. */
  text: string;
}

interface Props extends StepProps<unknown> {
  board?: Partial<BoardProps>;
  reply: Reply | null;
  /** The buttons until the step is solved. */
  actions: ComponentChildren;
}

/** A path toward the higher numbers is the opponent's. */
const arrowsAlong = (path: readonly number[]): Arrow[] =>
  path.slice(1).map((target, i) => {
    const source = path[i] ?? target;
    return source > target
      ? { source, target, tone: "info" }
      : { source: BAR - source, target: BAR - target, tone: "info", color: "black" };
  });

function diceShown({ dice, first_throw }: LessonStep): Die[] {
  if (!dice) return [];
  if (!first_throw) return diceOf("white", dice);
  return dice.map((value, i) => ({ value, color: i ? "black" : "white" }));
}

/** What all kinds of step look like. */
export function StepStage({ frame, step, board, reply, actions, onNext }: Props) {
  const { match } = step;
  return (
    <Stage
      {...frame}
      board={{
        position: step.board,
        dice: diceShown(step),
        cube: step.cube,
        highlights: step.marks.map((point) => ({ point })),
        arrows: arrowsAlong(step.path),
        ...board,
      }}
      actions={reply?.right ? <Onward onClick={onNext}>{t("continue")}</Onward> : actions}
    >
      <p>
        <Prose text={step.text} />
      </p>
      <p class="lesson-ask">
        {match && <span class="badge">{t("score", { length: match.length, ...match.score })}</span>}
        <Prose text={step.ask} />
      </p>
      <Feedback right={reply?.right}>{reply && <Prose text={reply.text} />}</Feedback>
    </Stage>
  );
}
