import { useState } from "preact/hooks";
import type { BoardProps } from "../../board";
import { cubeChoiceName, cubeChoices } from "../../domain/advice/cube";
import { playSound } from "../../lib/sound";
import { Button } from "../../ui";
import type { ChoiceTask, CubeTask } from "../../wire/types";
import { type StepProps, StepStage } from "./StepStage";

/** A question about the board, with a reply to each option. */
export function ChoiceStep(props: StepProps<ChoiceTask> & { board?: Board }) {
  const { options } = props.task;
  const [tried, setTried] = useState<number[]>([]);
  const chosen = options[tried.at(-1) ?? -1];

  const choose = (index: number) => {
    setTried([...tried, index]);
    if (options[index]?.right) props.onSolved();
    else playSound("refuse");
  };

  return (
    <StepStage
      {...props}
      board={props.board?.(Boolean(chosen?.right))}
      reply={chosen ? { right: chosen.right, text: chosen.say } : null}
      actions={options.map(({ label }, index) => (
        <Button
          key={label}
          class={tried.includes(index) ? "ruled-out" : ""}
          onClick={() => choose(index)}
        >
          {label}
        </Button>
      ))}
    />
  );
}

type Board = (solved: boolean) => Partial<BoardProps>;

/** Double or roll, take or pass; the cube on the board does what was decided. */
export function CubeStep(props: StepProps<CubeTask>) {
  const { choice: answer, hint, done } = props.task;
  const doubled = answer === "take" || answer === "pass";
  const options = cubeChoices(doubled).map((choice) => ({
    label: cubeChoiceName(choice),
    right: choice === answer,
    say: choice === answer ? done : hint,
  }));

  const cube = props.step.cube ?? { value: 1, owner: null };
  const value = 2 * cube.value;
  const board: Board = (solved) => {
    if (!solved) return { cube: doubled ? { ...cube, value, offeredTo: "white" } : cube };
    if (answer === "double") return { cube: { ...cube, value, offeredTo: "black" } };
    return { cube: answer === "take" ? { value, owner: "white" } : cube };
  };

  return <ChoiceStep {...props} task={{ kind: "choice", options }} board={board} />;
}
