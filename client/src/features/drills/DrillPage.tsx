import { Eye, Microscope, Undo2 } from "lucide-preact";
import { useEffect, useState } from "preact/hooks";
import { type Step, useMoveEntry } from "../../board";
import { cubeChoiceName, cubeChoices } from "../../domain/advice/cube";
import { useVerdict } from "../../domain/advice/useVerdict";
import { cubeOf, Situation } from "../../domain/stage/Situation";
import { Feedback, Onward, Stage } from "../../domain/stage/Stage";
import { addressOf, setupOf } from "../../domain/stage/setup";
import type { PageProps } from "../../lib/routes";
import { settings } from "../../lib/settings";
import { playSound } from "../../lib/sound";
import { useLateRoute } from "../../lib/useLateRoute";
import { useLoad } from "../../lib/useLoad";
import { useTask } from "../../lib/useTask";
import { formatWait } from "../../lib/wait";
import { Button, Page, Problem, Spinner } from "../../ui";
import { api } from "../../wire/api";
import type { Drill, DrillAttempt, DrillExercise, DrillSolution } from "../../wire/types";
import { Formulas, outcome, PipSums, TakePointSum } from "./explanations";
import { FIGURES_FORM, Figures } from "./Figures";
import { t } from "./messages";
import "./drills.css";

const LIST = "/study/drills";

export default function DrillPage({ params }: PageProps) {
  const drill = params.drill as Drill;
  const route = useLateRoute();
  const [round, setRound] = useState(0);
  const { data, error, reload } = useLoad(
    () => api.get("/api/drills/{drill}/next", { params: { path: { drill } } }),
    [drill, round],
  );
  useEffect(() => {
    if (data === null) route(LIST, true);
  }, [data]);

  if (data) {
    return <Exercise key={round} drill={drill} asked={data} onNext={() => setRound(round + 1)} />;
  }
  return (
    <Page title={t("title")} hideTitle narrow>
      {error ? <Problem error={error} onRetry={reload} /> : <Spinner />}
    </Page>
  );
}

function question(drill: Drill, { game, opening, margin }: DrillExercise): [string, string] {
  if (opening) {
    const opened = { roll: opening.dice.join("-"), play: opening.play };
    return [
      t("ask.openings", { roll: game.dice?.join("-") ?? "" }),
      t("ask.openings.note", opened),
    ];
  }
  if (drill === "pips") return [t("ask.pips"), t("ask.pips.note")];
  if (drill === "races") return [t(game.phase === "doubled" ? "ask.take" : "ask.double"), ""];
  const away = (side: "white" | "black") => (game.length ?? 0) - game.score[side];
  const score = { own: away("white"), other: away("black"), cube: 2 * game.cube.value };
  return [t("ask.take_points", score), t("ask.take_points.note", { margin })];
}

interface Props {
  drill: Drill;
  asked: DrillExercise;
  onNext: () => void;
}

function Exercise({ drill, asked, onNext }: Props) {
  const { game } = asked;
  const setup = setupOf(game);
  const task = useTask();
  const [marked, setMarked] = useState<{ attempt: DrillAttempt; solution: DrillSolution }>();
  const solution = marked?.solution;
  const verdict = useVerdict(solution?.advice ?? undefined, "white");
  const isFigures = drill === "pips" || drill === "take_points";

  const answer = (attempt: DrillAttempt) =>
    task.run(async () => {
      const solution = await api.post("/api/drills/{drill}/{exercise}/answer", {
        params: { path: { drill, exercise: asked.number } },
        body: attempt,
      });
      setMarked({ attempt, solution });
      playSound(solution.right ? "win" : "refuse");
    });
  const play = (steps: Step[]) => answer({ steps: steps.map(({ source, die }) => [source, die]) });

  const entry = useMoveEntry({
    position: game.board,
    turn: "white",
    roll: game.dice,
    legal: solution ? null : asked.legal,
    onConfirm: play,
  });

  const asking = (
    <>
      <Button kind="quiet" icon={Eye} label={t("giveUp")} onClick={() => answer({})} />
      {game.dice && (
        <>
          <Button
            icon={Undo2}
            label={t("undo")}
            disabled={!entry.steps.length}
            onClick={entry.undo}
          />
          <Button kind="primary" disabled={!entry.complete} onClick={() => play(entry.steps)}>
            {t("check")}
          </Button>
        </>
      )}
      {drill === "races" &&
        cubeChoices(setup.doubled).map((cube) => (
          <Button key={cube} onClick={() => answer({ cube })}>
            {cubeChoiceName(cube)}
          </Button>
        ))}
      {isFigures && (
        <Button kind="primary" type="submit" form={FIGURES_FORM}>
          {t("check")}
        </Button>
      )}
    </>
  );
  const answered = (
    <>
      {!isFigures && <Button icon={Microscope} label={t("analyse")} href={addressOf(game.xgid)} />}
      <Onward onClick={onNext}>{t("next")}</Onward>
    </>
  );
  const [ask, note] = question(drill, asked);

  return (
    <Stage
      title={`${t(`drill.${drill}`)} · ${asked.due ? t("due", { count: asked.due }) : t("new")}`}
      back={LIST}
      status={!isFigures && <Situation setup={setup} first="white" />}
      board={{ ...entry.board, ...verdict.marks, cube: drill === "pips" ? null : cubeOf(setup) }}
      actions={solution ? answered : asking}
    >
      <h2 class="drill-question">
        <span class="chip white" role="img" aria-label={t("white")} /> {ask}
      </h2>
      {!solution && note && <p class="muted">{note}</p>}
      {!solution && isFigures && <Figures drill={drill} onAnswer={answer} />}
      {task.busy && <Spinner />}
      {task.error && <Problem error={task.error} />}
      <Feedback right={solution?.right}>
        {marked && (
          <>
            <strong>{outcome(game, marked.attempt, marked.solution, verdict.best)}</strong>{" "}
            <small>{t("returns", { when: formatWait(marked.solution.next_due) })}</small>
          </>
        )}
      </Feedback>
      {solution && drill === "pips" && <PipSums game={game} />}
      {solution?.take_point && <TakePointSum point={solution.take_point} />}
      {verdict.reasons}
      {solution && <Formulas solution={solution} />}
      {!settings.plain.value && verdict.numbers}
    </Stage>
  );
}
