import { Eye } from "lucide-preact";
import { useState } from "preact/hooks";
import { BAR, type Checkers, type Highlight, OFF, type Tap } from "../../board";
import { playSound } from "../../lib/sound";
import { announce, Button } from "../../ui";
import type { TapTask } from "../../wire/types";
import { t } from "./messages";
import { type Reply, type StepProps, StepStage } from "./StepStage";

const times = (points: readonly number[], point: number) =>
  points.filter((each) => each === point).length;

function withCheckersPut(board: Checkers, { puts }: TapTask, points: readonly number[]): Checkers {
  if (!puts) return board;
  const side = board[puts].map((count, own) =>
    own === OFF ? count - points.length : count + times(points, puts === "white" ? own : BAR - own),
  );
  return { ...board, [puts]: side };
}

/** Finding points on the board, or putting checkers on them. */
export function TapStep(props: StepProps<TapTask>) {
  const { step, task } = props;
  const [tapped, setTapped] = useState<number[]>([]);
  const [wrong, setWrong] = useState<number | null>(null);
  const [shown, setShown] = useState(false);
  const solved = tapped.length >= task.needed;
  const isWanted = (point: number) => times(tapped, point) < times(task.points, point);

  const tap = ({ point }: Tap) => {
    if (!isWanted(point)) {
      if (tapped.includes(point) && !task.puts) return;
      playSound("refuse");
      return setWrong(point);
    }
    playSound("step");
    announce(t("tap.count", { done: tapped.length + 1, needed: task.needed }));
    setWrong(null);
    setTapped([...tapped, point]);
    if (tapped.length + 1 === task.needed) props.onSolved();
  };

  const answerTo = (point: number): string => {
    const miss = task.misses.find(({ at }) => at.includes(point));
    if (miss) return miss.say;
    if (tapped.includes(point)) return t("tap.full", { point, checkers: times(tapped, point) });
    const place = point === BAR ? "tap.bar" : point === OFF ? "tap.off" : "tap.point";
    return `${t(place, { point })} ${task.hint}`;
  };

  let reply: Reply | null = null;
  if (solved) reply = { right: true, text: task.done };
  else if (wrong !== null) reply = { right: false, text: answerTo(wrong) };

  const highlights: Highlight[] = [
    ...step.marks.map((point) => ({ point })),
    ...[...new Set(task.points)].flatMap((point): Highlight[] => {
      if (isWanted(point)) return shown && !solved ? [{ point }] : [];
      return [{ point, tone: "good" }];
    }),
    ...(wrong === null ? [] : [{ point: wrong, tone: "bad" as const }]),
  ];

  return (
    <StepStage
      {...props}
      board={{
        position: withCheckersPut(step.board, task, tapped),
        highlights,
        onTap: solved ? undefined : tap,
      }}
      reply={reply}
      actions={
        <>
          <Button kind="quiet" icon={Eye} disabled={shown} onClick={() => setShown(true)}>
            {t("showMe")}
          </Button>
          {task.needed > 1 && (
            <span class="lesson-count">
              {t("tap.count", { done: tapped.length, needed: task.needed })}
            </span>
          )}
        </>
      }
    />
  );
}
