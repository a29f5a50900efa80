import type { ComponentChildren } from "preact";
import { type BoardProps, diceOf } from "../../board";
import type { LessonStep } from "../../wire/routes/course";
import { t } from "./messages";
import { Prose } from "./Prose";
import { Feedback, Onward, Stage, type StageFrame } from "./Stage";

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

/** What all kinds of step look like. */
export function StepStage({ frame, step, board, reply, actions, onNext }: Props) {
  const { match } = step;
  return (
    <Stage
      {...frame}
      board={{
        position: step.board,
        dice: step.dice ? diceOf("white", step.dice) : [],
        cube: step.cube,
        highlights: step.marks.map((point) => ({ point })),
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
