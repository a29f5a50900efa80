import { ArrowRight, BookOpen, Check } from "lucide-preact";
import { useLoad } from "../../lib/useLoad";
import { Button, confirmed, Page, Problem, Spinner, toast } from "../../ui";
import type { CourseView, LessonSummary } from "../../wire/types";
import { loadCourse } from "./api";
import { FirstGameButton } from "./FirstGameButton";
import { t } from "./messages";
import { forgetProgress, isReadyToPlay } from "./progress";
import "./course.css";

const isDone = (lesson: LessonSummary) => lesson.steps_done === lesson.steps;

export default function CoursePage() {
  const { data, error, reload } = useLoad(loadCourse, []);
  return (
    <Page title={t("title")} class="course">
      {error ? (
        <Problem error={error} onRetry={reload} />
      ) : data ? (
        <Course course={data} onForgotten={reload} />
      ) : (
        <Spinner />
      )}
    </Page>
  );
}

function Course({ course, onForgotten }: { course: CourseView; onForgotten: () => void }) {
  const lessons = course.chapters.flatMap((chapter) => chapter.lessons);
  const done = lessons.filter(isDone).length;
  const begun = lessons.some((lesson) => lesson.steps_done > 0);
  const next = lessons.find((lesson) => !isDone(lesson));
  const playsNow = !next || isReadyToPlay(course);

  return (
    <>
      <div class="card course-start">
        <div>
          <p>{t(playsNow ? "course.whatNow" : begun ? "course.welcomeBack" : "course.intro")}</p>
          {begun && (
            <label class="course-progress">
              <progress max={lessons.length} value={done} />
              <small>{t("course.done", { done, of: lessons.length })}</small>
            </label>
          )}
        </div>
        {playsNow && <FirstGameButton kind="primary" />}
        {next && (
          <Button
            kind={playsNow ? "plain" : "primary"}
            icon={ArrowRight}
            href={`/learn/${next.id}`}
          >
            {begun ? t("next", { title: next.title }) : t("course.start")}
          </Button>
        )}
        {begun && !playsNow && <FirstGameButton />}
      </div>
      {course.chapters.map((chapter) => (
        <section key={chapter.title}>
          <h2>{chapter.title}</h2>
          <ol class="course-lessons">
            {chapter.lessons.map((lesson) => (
              <li key={lesson.id}>
                <LessonLink
                  lesson={lesson}
                  number={lessons.indexOf(lesson) + 1}
                  isNext={lesson === next}
                />
              </li>
            ))}
          </ol>
        </section>
      ))}
      <div class="row">
        <Button icon={BookOpen} href="/reference">
          {t("reference.title")}
        </Button>
        {begun && <StartAgain onForgotten={onForgotten} />}
      </div>
    </>
  );
}

function LessonLink(props: { lesson: LessonSummary; number: number; isNext: boolean }) {
  const { lesson } = props;
  const state = isDone(lesson) ? "done" : props.isNext ? "next" : "";
  return (
    <a class={`card ${state}`} href={`/learn/${lesson.id}`}>
      <span class="course-number" style={{ "--share": lesson.steps_done / lesson.steps }}>
        {isDone(lesson) ? <Check role="img" aria-label={t("done")} /> : props.number}
      </span>
      <span>
        <strong>{lesson.title}</strong>
        <small>{lesson.summary}</small>
      </span>
    </a>
  );
}

function StartAgain({ onForgotten }: { onForgotten: () => void }) {
  const ask = async () => {
    const question = { title: t("again"), text: t("again.warning"), action: t("again.confirm") };
    if (await confirmed(question))
      forgetProgress().then(onForgotten, (error) => toast(error.message));
  };
  return (
    <Button kind="quiet" onClick={ask}>
      {t("again")}
    </Button>
  );
}
