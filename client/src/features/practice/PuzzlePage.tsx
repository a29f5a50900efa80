import { Eye, Microscope, Trash2, Undo2 } from "lucide-preact";
import { useEffect, useState } from "preact/hooks";
import { type Step, useMoveEntry } from "../../board";
import { CUBE_COMMANDS, cubeChoiceName, cubeChoices } from "../../domain/advice/cube";
import { useVerdict } from "../../domain/advice/useVerdict";
import { SaveButton } from "../../domain/keeping/SaveButton";
import { cubeOf, Situation } from "../../domain/stage/Situation";
import { Feedback, Onward, Stage } from "../../domain/stage/Stage";
import { addressOf, setupOf } from "../../domain/stage/setup";
import { formatNumber } from "../../lib/i18n";
import type { PageProps } from "../../lib/routes";
import { settings } from "../../lib/settings";
import { playSound } from "../../lib/sound";
import { useLateRoute } from "../../lib/useLateRoute";
import { useLoad } from "../../lib/useLoad";
import { formatWait } from "../../lib/wait";
import { Button, Page, Problem, Spinner, toast } from "../../ui";
import type { Attempt, PuzzleView, Solution } from "../../wire/types";
import { answerPuzzle, loadPuzzle, removePuzzle, restorePuzzle } from "./api";
import { t } from "./messages";
import "./practice.css";

export default function PuzzlePage({ query }: PageProps) {
  const route = useLateRoute();
  const [round, setRound] = useState(0);
  const { data, error, reload } = useLoad(() => loadPuzzle(query.only?.split(",")), [round]);
  useEffect(() => {
    if (data === null) route("/practice", true);
  }, [data]);

  if (data) return <Puzzle key={round} puzzle={data} onNext={() => setRound(round + 1)} />;
  return (
    <Page title={t("title")} hideTitle narrow>
      {error ? <Problem error={error} onRetry={reload} /> : <Spinner />}
    </Page>
  );
}

const formatLoss = (loss: number) =>
  formatNumber(loss, { minimumFractionDigits: 3, maximumFractionDigits: 3 });

const CUBE_BLUNDERS = ["no_double", "double", "take", "pass"] as const;

function Puzzle({ puzzle, onNext }: { puzzle: PuzzleView; onNext: () => void }) {
  const { game } = puzzle;
  const setup = setupOf(game);
  const you = game.actor ?? setup.turn;
  const [solution, setSolution] = useState<Solution>();
  const [busy, setBusy] = useState(false);
  const [isRemoved, setRemoved] = useState(false);
  const verdict = useVerdict(solution?.advice, you);

  const answer = async (action: Attempt["action"], steps: Step[] = []) => {
    if (busy) return;
    setBusy(true);
    const attempt: Attempt = { action, steps: steps.map(({ source, die }) => [source, die]) };
    const found = await answerPuzzle(puzzle.id, attempt).catch((error) => toast(error.message));
    setBusy(false);
    if (!found) return;
    setSolution(found);
    playSound(found.right ? "win" : "refuse");
  };

  const entry = useMoveEntry({
    position: game.board,
    turn: setup.turn,
    roll: game.dice,
    legal: solution ? null : puzzle.legal,
    onConfirm: (steps) => answer("play", steps),
  });

  const question = game.dice ? "play" : setup.doubled ? "take" : "double";
  const asking = (
    <>
      <Button kind="quiet" icon={Eye} label={t("giveUp.label")} onClick={() => answer("give_up")}>
        {t("giveUp")}
      </Button>
      {game.dice ? (
        <>
          <Button
            icon={Undo2}
            label={t("undo")}
            disabled={!entry.steps.length}
            onClick={entry.undo}
          />
          <Button
            kind="primary"
            disabled={!entry.complete || busy}
            onClick={() => answer("play", entry.steps)}
          >
            {t("confirm")}
          </Button>
        </>
      ) : (
        cubeChoices(setup.doubled).map((choice) => (
          <Button key={choice} disabled={busy} onClick={() => answer(CUBE_COMMANDS[choice])}>
            {cubeChoiceName(choice)}
          </Button>
        ))
      )}
    </>
  );
  const answered = (
    <>
      <Button
        icon={isRemoved ? Undo2 : Trash2}
        label={t(isRemoved ? "restore" : "remove")}
        onClick={() =>
          (isRemoved ? restorePuzzle : removePuzzle)(puzzle.id).then(
            () => setRemoved(!isRemoved),
            (error) => toast(error.message),
          )
        }
      />
      <Button icon={Microscope} label={t("analyse")} href={addressOf(game.xgid ?? "")} />
      <SaveButton xgid={game.xgid} compact />
      <Onward onClick={onNext}>{t(puzzle.due > 1 ? "next" : "finish")}</Onward>
    </>
  );

  return (
    <Stage
      title={t("left", { count: puzzle.due })}
      back="/practice"
      status={<Situation setup={setup} first={you} />}
      board={{
        ...entry.board,
        ...verdict.marks,
        bottom: you,
        turn: you,
        cube: game.rules.cube ? cubeOf(setup) : null,
      }}
      actions={solution ? answered : asking}
    >
      {!solution && (
        <>
          <h2 class="puzzle-question">
            <span class={`chip ${you}`} role="img" aria-label={t(you)} />{" "}
            {t(`ask.${question}`, { roll: game.dice?.join("-") ?? "" })}
          </h2>
          <p class="muted">
            {t(!game.dice ? "ask.cube.note" : puzzle.own ? "ask.play.note" : "ask.play.other")}
          </p>
          {!game.rules.cube && game.rules.gammons && <p class="muted">{t("noCube")}</p>}
          {busy && <Spinner />}
        </>
      )}
      <Feedback right={solution?.right}>
        {solution && (
          <>
            <Outcome solution={solution} best={verdict.best ?? ""} />
            <History solution={solution} isOwn={puzzle.own} isRemoved={isRemoved} />
          </>
        )}
      </Feedback>
      {verdict.reasons}
      {!settings.plain.value && verdict.numbers}
    </Stage>
  );
}

function Outcome({ solution: { right, loss }, best }: { solution: Solution; best: string }) {
  const kind = loss === null ? "shown" : !right ? "wrong" : loss > 0 ? "close" : "right";
  if (kind === "wrong" && settings.plain.value) {
    return <strong>{t("outcome.plain", { best })}</strong>;
  }
  return <strong>{t(`outcome.${kind}`, { best, loss: formatLoss(loss ?? 0) })}</strong>;
}

interface HistoryProps {
  solution: Solution;
  isOwn: boolean;
  isRemoved: boolean;
}

function History({
  solution: { blunder, blunder_loss, next_due },
  isOwn,
  isRemoved,
}: HistoryProps) {
  const cube = CUBE_BLUNDERS.find((name) => name === blunder);
  const values = { play: blunder, loss: formatLoss(blunder_loss) };
  const then = settings.plain.value
    ? t("then.plain", { choice: cube ? cubeChoiceName(cube) : blunder })
    : t(`${isOwn ? "then" : "they"}.${cube ?? "play"}`, values);
  return (
    <small class="puzzle-history">
      {then} {isRemoved ? <b>{t("removed")}</b> : t("returns", { when: formatWait(next_due) })}
    </small>
  );
}
