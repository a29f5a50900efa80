import { Copy, Pencil, Share2, StepForward, Swords, Undo2 } from "lucide-preact";
import { useRef, useState } from "preact/hooks";
import { applyMoves, type Color, OFF, opponent, useMoveEntry } from "../../board";
import { useVerdict } from "../../domain/advice/useVerdict";
import { useTrial, WhyNot } from "../../domain/advice/WhyNot";
import { SaveButton } from "../../domain/keeping/SaveButton";
import { LevelChoice, level, useStart } from "../../domain/match/start";
import { Prose } from "../../domain/reference/Prose";
import { cubeOf, Situation } from "../../domain/stage/Situation";
import { Stage } from "../../domain/stage/Stage";
import { addressOf, consistent, type Setup, setupOf } from "../../domain/stage/setup";
import { stored } from "../../lib/stored";
import { useLoad } from "../../lib/useLoad";
import { Button, Choice, copyText, Dialog, Problem, Spinner, Switch, toast } from "../../ui";
import type { PositionView } from "../../wire/types";
import { checkSetup, explain } from "./api";
import { DicePicker } from "./DicePicker";
import { Expert } from "./expert/Expert";
import { useVerdicts } from "./expert/useVerdicts";
import { headingOf } from "./expert/words";
import { t } from "./messages";

const DEPTHS = [0, 1, 2, 3];

const prefersExpert = stored("analysisExpert", false);

interface Props {
  position: PositionView;
  bottom: Color;
  onChange: (position: PositionView) => void;
}

export function Analysis({ position, bottom, onChange }: Props) {
  const { game, xgid } = position;
  const setup = setupOf(game);
  const { turn } = setup;
  const [plies, setPlies] = useState(2);
  const [dialog, setDialog] = useState<"share" | "play" | null>(null);
  const heading = useRef<HTMLDivElement>(null);

  const entry = useMoveEntry({
    position: game.board,
    turn,
    roll: game.dice,
    legal: position.legal,
  });
  const tried = entry.complete && entry.steps.length > 0;
  // The answer to a beaver or a raccoon has only the coach's figures.
  const hasExpertView = game.phase === "roll" || game.phase === "play" || game.phase === "doubled";
  const isExpert = prefersExpert.value && hasExpertView;
  const expert = useVerdicts(xgid, isExpert);
  const asking = useLoad(
    async () => (isExpert ? undefined : explain({ position: xgid, plies })),
    [xgid, plies, isExpert],
  );
  const played = entry.steps.map((s) => `${s.source}/${s.target}`).join(" ");
  const trial = useTrial(entry, () => explain({ position: xgid, played, plies }), [xgid, plies]);
  const advice = trial.data ?? asking.data;
  const verdict = useVerdict(advice, game.actor ?? turn);

  const change = (changes: Partial<Setup>) =>
    checkSetup(consistent({ ...setup, ...changes })).then(onChange, (e) => toast(e.message));
  const line = game.dice ? expert.selected : undefined;
  const lineSteps = line?.steps.map(([source, target]) => ({ source, target }));
  const tone = line === expert.verdict?.lines[0] ? ("good" as const) : ("info" as const);
  const { summary, marks, steps } = isExpert
    ? {
        summary: expert.verdict && headingOf(expert.verdict, expert.figures.data?.verdict, game),
        marks: { arrows: lineSteps?.map((step) => ({ ...step, tone })), highlights: [] },
        steps: lineSteps,
      }
    : {
        summary: verdict.best && t("best", { best: verdict.best }),
        marks: verdict.marks,
        steps: verdict.selected?.steps,
      };
  const hasFailed = isExpert ? expert.figures.error : asking.error;
  const toMake = tried ? entry.steps : steps;
  const after = toMake && applyMoves(game.board, turn, toMake);
  const goOn = () => change({ board: after, turn: opponent(turn), dice: null });

  return (
    <Stage
      title={t("title")}
      back="/study"
      status={<Situation setup={setup} first={bottom} />}
      board={{
        ...entry.board,
        bottom,
        turn: game.actor ?? turn,
        cube: cubeOf(setup),
        ...(entry.steps.length ? { highlights: marks.highlights } : marks),
      }}
      actions={
        <>
          <Button icon={Pencil} label={t("edit.title")} href={`${addressOf(xgid)}&edit=1`} />
          <Button icon={Share2} label={t("share")} onClick={() => setDialog("share")} />
          <DicePicker color={turn} dice={game.dice} onChange={(dice) => change({ dice })} />
          <Button kind="primary" icon={Swords} onClick={() => setDialog("play")}>
            {t("playOn")}
          </Button>
        </>
      }
    >
      <div ref={heading} class="verdict">
        <h2 aria-live="polite">
          <span class={`chip ${game.actor}`} role="img" aria-label={t(game.actor ?? turn)} />{" "}
          {summary || t(hasFailed ? "unanswered" : "thinking")}
        </h2>
        {entry.steps.length > 0 && <Button icon={Undo2} label={t("undo")} onClick={entry.undo} />}
        {after && after[turn][OFF] !== 15 && (
          <Button icon={StepForward} label={t("make")} onClick={goOn} />
        )}
        <SaveButton xgid={xgid} compact />
      </div>
      {isExpert ? (
        <Expert key={xgid} position={position} verdicts={expert} tried={trial.data?.played?.name} />
      ) : (
        <>
          {asking.error && <Problem error={asking.error} onRetry={asking.reload} />}
          {!advice && !asking.error && <Spinner />}
          {advice?.type === "play" && advice.rival && <WhyNot trial={trial} hasUndo={false} />}
          {verdict.reasons}
          {verdict.numbers}
          {advice?.type === "play" && (
            <small>
              <Prose text={t("legend")} />
            </small>
          )}
          <Choice
            label={t("depth")}
            hint={plies > 2 ? t("depth.large") : undefined}
            options={DEPTHS.map((value) => ({ value, label: t("plies", { n: value }) }))}
            value={plies}
            onChange={setPlies}
          />
        </>
      )}
      {hasExpertView && (
        <Switch
          label={t("expert")}
          hint={t("expert.hint")}
          checked={isExpert}
          onChange={(on) => {
            prefersExpert.value = on;
            heading.current?.scrollIntoView({ block: "nearest" });
          }}
        />
      )}
      {dialog === "share" && <ShareDialog position={position} onClose={() => setDialog(null)} />}
      {dialog === "play" && <PlayOnDialog position={position} onClose={() => setDialog(null)} />}
    </Stage>
  );
}

interface DialogProps {
  position: PositionView;
  onClose: () => void;
}

function ShareDialog({ position, onClose }: DialogProps) {
  const texts = [
    [t("share.link"), location.origin + addressOf(position.xgid)],
    ["XGID", position.xgid],
    ["GNU ID", position.gnu_id],
  ] as const;
  return (
    <Dialog title={t("share")} onClose={onClose}>
      {texts.map(([name, text]) => (
        <div key={name} class="share-line">
          <label class="field">
            {name}
            <input readOnly value={text} onFocus={(event) => event.currentTarget.select()} />
          </label>
          <Button icon={Copy} label={t("share.copy", { name })} onClick={() => copyText(text)} />
        </div>
      ))}
    </Dialog>
  );
}

function PlayOnDialog({ position, onClose }: DialogProps) {
  const { start, error } = useStart();
  const play = () => start({ mode: "computer", level: level.value, position: position.xgid });
  return (
    <Dialog title={t("playOn.title")} onClose={onClose}>
      <p>{t("playOn.side", { color: t(position.game.actor ?? "white") })}</p>
      <LevelChoice />
      {error && <Problem error={error} />}
      <Button kind="primary" onClick={play}>
        {t("playOn.start")}
      </Button>
    </Dialog>
  );
}
