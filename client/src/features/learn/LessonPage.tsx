import { ArrowLeft, ArrowRight, Check } from "lucide-preact";
import { useState } from "preact/hooks";
import { originOf } from "../../domain/reference/detour";
import type { PageProps } from "../../lib/routes";
import { playSound } from "../../lib/sound";
import { useLoad } from "../../lib/useLoad";
import { announce, Button, Page, Problem, Spinner, toast } from "../../ui";
import type { LessonView } from "../../wire/types";
import { loadCourse, loadLesson } from "./api";
import { ChoiceStep, CubeStep } from "./ChoiceStep";
import { FirstGameButton } from "./FirstGameButton";
import { t } from "./messages";
import { PlayStep } from "./PlayStep";
import { isReadyToPlay, saveProgress } from "./progress";
import { TapStep } from "./TapStep";
import "./course.css";

export default function LessonPage({ params, query }: PageProps) {
  const name = params.lesson ?? "";
  const { data, error, reload } = useLoad(() => loadLesson(name), [name]);
  if (data) return <Lesson lesson={data} from={originOf(query.from)} />;
  if (!error) return <Spinner />;
  return (
    <Page title={t("title")} narrow>
      <Problem error={error} onRetry={reload} />
      <Button href="/learn">{t("allLessons")}</Button>
    </Page>
  );
}

function Lesson({ lesson, from }: { lesson: LessonView; from?: string }) {
  const { steps } = lesson;
  // A finished lesson is taken again from its start.
  const [index, setIndex] = useState(lesson.steps_done % steps.length);
  const [done, setDone] = useState(index);
  const step = steps[index];
  if (!step) return <Finished lesson={lesson} from={from} />;

  const status = (
    <div class="lesson-steps" role="img" aria-label={t("step", { n: index + 1, of: steps.length })}>
      {steps.map((_, i) => (
        <span key={i} class={i < done ? "done" : i === index ? "current" : ""} />
      ))}
    </div>
  );
  const props = {
    frame: { title: lesson.title, back: from ?? "/learn", status },
    lesson: lesson.id,
    index,
    step,
    onSolved: () => {
      setDone(index + 1);
      saveProgress(lesson.id, index + 1).then((isSent) => isSent || toast(t("notSaved")));
    },
    onNext: () => {
      setIndex(index + 1);
      if (index + 1 === steps.length) playSound("win");
      announce(
        t(index + 1 < steps.length ? "step" : "finished", { n: index + 2, of: steps.length }),
      );
    },
  };

  const { task } = step;
  switch (task.kind) {
    case "tap":
      return <TapStep key={index} {...props} task={task} />;
    case "play":
      return <PlayStep key={index} {...props} task={task} />;
    case "cube":
      return <CubeStep key={index} {...props} task={task} />;
    case "choice":
      return <ChoiceStep key={index} {...props} task={task} />;
  }
}

function Finished({ lesson: { title, next }, from }: { lesson: LessonView; from?: string }) {
  const { data: course, error } = useLoad(loadCourse, []);
  if (!course && !error) return <Spinner />;
  const playsNow = !next || (course && isReadyToPlay(course));
  return (
    <Page title={title} hideTitle narrow class="lesson-finished">
      <span class="lesson-medal">
        <Check aria-hidden />
      </span>
      <h2>{t(next ? "finished" : "course.finished")}</h2>
      <p class="muted">{playsNow ? t("course.whatNow") : title}</p>
      {from ? (
        <Button kind="primary" icon={ArrowLeft} href={from}>
          {t("back")}
        </Button>
      ) : (
        playsNow && <FirstGameButton kind="primary" />
      )}
      {next && (
        <Button
          kind={playsNow || from ? "plain" : "primary"}
          icon={ArrowRight}
          href={`/learn/${next.id}`}
        >
          {t("next", { title: next.title })}
        </Button>
      )}
      <Button kind="quiet" href="/learn">
        {t("allLessons")}
      </Button>
    </Page>
  );
}
