import { useEffect, useRef, useState } from "preact/hooks";
import { language } from "../../lib/i18n";
import type { EntryView, ReferenceView } from "../../wire/types";
import { Markup } from "./Markup";
import { t } from "./messages";
import "./reference.css";

interface Props {
  reference: ReferenceView;
  /** The term to show first. */
  term?: string;
  /** On a page of its own. In a dialog the headings sit one level lower and no link leads away. */
  standalone?: boolean;
}

/** Without case or accents, so that "cift" finds "Çift". */
const folded = (text: string) =>
  text
    .normalize("NFD")
    .replace(/\p{M}|\]\([\w-]+\)|\[/gu, "")
    .replaceAll("ı", "i")
    .toLowerCase();

/** The rules, questions and glossary, on one searchable page. */
export function Reference({ reference, term, standalone }: Props) {
  const root = useRef<HTMLDivElement>(null);
  const [search, setSearch] = useState("");
  const [target, setTarget] = useState({ term });

  useEffect(() => {
    const entry = root.current?.querySelector<HTMLElement>(".wanted");
    entry?.scrollIntoView({ block: "center" });
    entry?.focus({ preventScroll: true });
  }, [target]);

  const jump = (term: string) => {
    setSearch("");
    setTarget({ term });
  };
  const wanted = folded(search.trim());
  const matching = (entries: EntryView[]) =>
    entries.filter(({ title, text }) => folded(`${title} ${text}`).includes(wanted));
  const rules = matching(reference.rules);
  const questions = matching(reference.questions);
  const glossary = matching(reference.glossary).sort((a, b) =>
    a.title.localeCompare(b.title, language.value),
  );
  const Heading = standalone ? "h2" : "h3";

  const definitions = (entries: EntryView[]) => (
    <dl>
      {entries.map(({ id, title, text, lesson }) => (
        <div key={title} class={id && id === target.term ? "wanted" : ""} tabindex={-1}>
          <dt>{title}</dt>
          <dd>
            <Markup text={text} onTerm={jump} />{" "}
            {standalone && lesson && (
              <a href={`/learn/${lesson}`} aria-label={t("reference.lessonOn", { title })}>
                {t("reference.lesson")}
              </a>
            )}
          </dd>
        </div>
      ))}
    </dl>
  );

  return (
    <div class="reference" ref={root}>
      <input
        type="search"
        aria-label={t("reference.search")}
        placeholder={t("reference.search")}
        value={search}
        onInput={(event) => setSearch(event.currentTarget.value)}
      />
      {rules.length > 0 && (
        <section>
          <Heading>{t("reference.rules")}</Heading>
          {definitions(rules)}
        </section>
      )}
      {questions.length > 0 && (
        <section>
          <Heading>{t("reference.questions")}</Heading>
          {questions.map(({ title, text }) => (
            <details key={title} open={Boolean(wanted)}>
              <summary>{title}</summary>
              <p>
                <Markup text={text} onTerm={jump} />
              </p>
            </details>
          ))}
        </section>
      )}
      {glossary.length > 0 && (
        <section>
          <Heading>{t("reference.glossary")}</Heading>
          {definitions(glossary)}
        </section>
      )}
      <p role="status" class="muted">
        {rules.length + questions.length + glossary.length === 0 && t("reference.nothing")}
      </p>
    </div>
  );
}
