import { X } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useEffect, useId, useState } from "preact/hooks";
import {
  type Advice,
  bothPlays,
  type Candidate,
  highlightsOf,
  knownRival,
  type Reason,
  toldIn,
} from "../../domain/advice/advice";
import { Numbers } from "../../domain/advice/Numbers";
import { Reasons } from "../../domain/advice/Reasons";
import { type Trial, useTrial, WhyNot } from "../../domain/advice/WhyNot";
import type { PlayContext } from "../../domain/match/extension";
import { settings } from "../../lib/settings";
import { useLoad } from "../../lib/useLoad";
import { announce, Button, Problem, Spinner, useLayer } from "../../ui";
import { api } from "../../wire/api";
import type { StepChoice } from "../../wire/types";
import { t } from "./messages";
import { stepsLeft } from "./stepsLeft";
import { dismissCoach, revealAnswer, type Visit, type Watched } from "./visit";
import "./coach.css";

type Props = PlayContext & { visit: Visit };

export function CoachPanel(props: Props) {
  const { held, isRevealed } = props.visit;
  useLayer(dismissCoach);
  if (!held) return <Teaching {...props} />;
  if (isRevealed) return <Answer {...props} advice={held.objection.advice} />;
  return <Objecting {...props} held={held} />;
}

function Teaching(props: Props) {
  const { entry, visit } = props;
  const ask = (steps: StepChoice[]) =>
    api.post("/api/coach/{match_id}/teach", {
      params: { path: { match_id: visit.match } },
      body: { seq: visit.seq, steps },
    });
  const { data, error, reload } = useLoad(() => ask(visit.steps), [visit]);
  const hasChoice = data?.type === "play" && data.rival !== null;
  const mayDiffer = hasChoice && stepsLeft(data.best.steps, entry.steps)?.length !== 0;
  const trial = useTrial(
    entry,
    mayDiffer ? async (steps) => (steps.join() === visit.steps.join() ? data : ask(steps)) : null,
    [data],
  );
  if (data) {
    return <Answer {...props} advice={trial.data ?? data} trial={mayDiffer ? trial : undefined} />;
  }
  return (
    <Frame title={t("coach")}>
      {error ? <Problem error={error} onRetry={reload} /> : <Spinner label={t("thinking")} />}
    </Frame>
  );
}

function Objecting(props: Props & { held: NonNullable<Visit["held"]> }) {
  const { held, entry, view, mark, act } = props;
  const { advice } = held.objection;
  const [focus, setFocus] = useState<Reason | null>(null);
  const fault = (advice.type === "play" && advice.fault) || advice.reasons[0];
  const title = t(`tutor.${held.action.type as Watched}`);

  useEffect(() => announce(`${title}. ${fault?.text}`), [held]);
  useEffect(() => {
    mark({ highlights: highlightsOf(focus, view.game.actor ?? undefined) });
    return () => mark(null);
  }, [focus]);
  // Taking a step back is trying again.
  useEffect(() => {
    if (entry.steps.length !== props.visit.steps.length) dismissCoach();
  }, [entry.steps.length]);

  const tryAgain = () => {
    entry.reset();
    dismissCoach();
  };
  return (
    <Frame
      title={title}
      tone="warn"
      actions={
        <>
          <Button kind="primary" onClick={tryAgain}>
            {t("tutor.again")}
          </Button>
          <Button onClick={revealAnswer}>{t("tutor.answer")}</Button>
          <Button onClick={() => act(held.action)}>{t("tutor.playOn")}</Button>
        </>
      }
    >
      <Reasons reasons={fault ? [fault] : []} onFocus={setFocus} />
    </Frame>
  );
}

function Answer({
  advice,
  entry,
  view,
  mark,
  act,
  visit: { held, steps },
  trial,
}: Props & { advice: Advice; trial?: Trial }) {
  const [wantsNumbers, setWantsNumbers] = useState(
    advice.type === "cube" && !advice.reasons.length,
  );
  const hasNumbers = !settings.plain.value;
  const showsNumbers = hasNumbers && wantsNumbers;
  const [focus, setFocus] = useState<Reason | null>(null);
  const [chosen, setChosen] = useState<Candidate | null>(null);
  const shown = advice.type === "play" ? (chosen ?? advice.best) : null;
  const reasons = toldIn(advice);
  const title = headline(advice, trial?.data ? entry.steps.length : steps.length);
  const remaining = shown && stepsLeft(shown.steps, entry.steps);
  // Comparing hides the player's steps, so it lasts only until they make another.
  const lastStep = entry.steps.at(-1);
  const [comparedAt, setComparedAt] = useState(lastStep);
  const isComparing = comparedAt === lastStep;
  const point = (reason: Reason | null) => {
    setFocus(reason);
    if (reason) setComparedAt(lastStep);
  };
  const choose = (candidate: Candidate) => {
    setChosen(candidate);
    setComparedAt(lastStep);
  };

  useEffect(() => announce(`${title}. ${reasons.map(({ text }) => text).join(" ")}`), [advice]);
  useEffect(() => {
    const highlights = highlightsOf(focus, view.game.actor ?? undefined);
    // A player who follows the advice sees what is left of it. One who has played otherwise, or
    // touches a reason, sees both plays.
    const isContrast = focus && advice.reasons.includes(focus);
    const compared = isContrast && knownRival(advice);
    const worse = isComparing && (compared ? compared.steps : !remaining && entry.steps);
    const other = compared || (advice.type === "play" ? advice.played : null);
    const arrows =
      worse && shown ? bothPlays(shown.steps, worse, other?.label) : bothPlays(remaining ?? [], []);
    mark({ arrows, highlights, fromStart: Boolean(worse && shown) });
    return () => mark(null);
  }, [shown, focus, lastStep, isComparing]);

  const playIt = shown && remaining?.length !== 0 && (
    <Button kind="primary" onClick={() => entry.setSteps(shown.steps)}>
      {t("playIt")}
    </Button>
  );
  const toggleNumbers = () => {
    setWantsNumbers(!showsNumbers);
    setChosen(null);
  };
  return (
    <Frame
      title={title}
      tools={
        <>
          {!held && playIt}
          {hasNumbers && (advice.type === "play" || reasons.length > 0) && (
            <Button onClick={toggleNumbers}>{t(showsNumbers ? "reasons" : "numbers")}</Button>
          )}
        </>
      }
      actions={
        held && (
          <>
            {playIt}
            <Button onClick={() => act(held.action)}>{t("tutor.keep")}</Button>
          </>
        )
      }
    >
      {trial && entry.complete && <WhyNot trial={trial} />}
      {showsNumbers ? (
        <Numbers advice={advice} selected={shown?.name} onSelect={choose} />
      ) : (
        <Reasons reasons={reasons} onFocus={point} />
      )}
      {trial && !entry.complete && <WhyNot trial={trial} />}
    </Frame>
  );
}

function headline(advice: Advice, stepsMade: number): string {
  if (advice.type === "cube") return t(`cube.${advice.choice}`);
  const { best, played } = advice;
  if (!best.steps.length) return t("best.none");
  if (played?.name !== best.name) return t("best", { play: best.name });
  return t(stepsMade < best.steps.length ? "best.begun" : "best.found", { play: best.name });
}

interface FrameProps {
  title: string;
  tone?: "warn";
  tools?: ComponentChildren;
  actions?: ComponentChildren;
  children: ComponentChildren;
}

function Frame({ title, tone, tools, actions, children }: FrameProps) {
  const id = useId();
  return (
    <section class={`coach ${tone ?? ""}`} aria-labelledby={id}>
      <header>
        <h2 id={id}>{title}</h2>
        {tools}
        <Button
          kind="quiet"
          class="coach-close"
          icon={X}
          label={t("close")}
          onClick={dismissCoach}
        />
      </header>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a region that scrolls needs the keyboard */}
      <div class="coach-body" tabIndex={0}>
        {children}
      </div>
      {actions && <footer>{actions}</footer>}
    </section>
  );
}
