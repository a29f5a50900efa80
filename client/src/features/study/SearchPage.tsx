import { Library, Puzzle, X } from "lucide-preact";
import { useEffect, useState } from "preact/hooks";
import { NameField, textIn } from "../../domain/keeping/fields";
import { SaveButton } from "../../domain/keeping/SaveButton";
import { recordedName } from "../../domain/match/recorded";
import { formatNumber } from "../../lib/i18n";
import type { PageProps } from "../../lib/routes";
import { useLateRoute } from "../../lib/useLateRoute";
import { useLoad } from "../../lib/useLoad";
import { useTask } from "../../lib/useTask";
import { Button, Page, Problem, Spinner, toast } from "../../ui";
import { api } from "../../wire/api";
import type { Criteria, FoundDecision, FoundDecisions } from "../../wire/types";
import { CoverageNotes, useCoverage } from "./Coverage";
import { criteriaOf, isBadAddress, pageOf, type Query, withQuery } from "./criteria";
import { Filters, FiltersProblem } from "./Filters";
import { FormDialog } from "./FormDialog";
import { t } from "./messages";
import { PAGE_SIZE, Pager, PositionCard } from "./PositionCard";
import { formatDay } from "./words";
import "./study.css";

const PATH = "/study/search";

export default function SearchPage({ query }: PageProps) {
  const route = useLateRoute();
  const coverage = useCoverage();
  const criteria = criteriaOf(query);
  const page = pageOf(query);
  const asked = { ...criteria, skip: (page - 1) * PAGE_SIZE, limit: PAGE_SIZE };
  const { data, error, reload } = useLoad(
    () => api.get("/api/search/decisions", { params: { query: asked } }),
    [JSON.stringify(asked)],
  );
  useEffect(() => void (data && reload()), [coverage.stamp]);
  const change = (changes: Query) =>
    route(withQuery(PATH, { ...query, page: "", ...changes }), true);

  return (
    <Page title={t("tool.search")}>
      <CoverageNotes {...coverage} />
      <Filters query={query} coverage={coverage.data} onChange={change} />
      {error && <FiltersProblem error={error} path={PATH} onRetry={reload} />}
      <div class="row study-found">
        <h2 aria-live="polite">
          {data &&
            t(data.more ? "found.more" : "found", {
              count: data.total,
              total: formatNumber(data.total),
            })}
        </h2>
        {Object.keys(criteria).length > 0 && !isBadAddress(error) && (
          <Button kind="quiet" icon={X} href={PATH}>
            {t("filter.clear")}
          </Button>
        )}
        {Boolean(data?.total) && data && <Uses criteria={criteria} found={data} />}
      </div>
      {!data && !error && <Spinner />}
      <div class="study-positions">
        {data?.decisions.map((found) => (
          <Result key={[found.review, ...found.at].join()} found={found} />
        ))}
      </div>
      {data && (
        <Pager page={page} total={data.total} onPage={(to) => change({ page: String(to) })} />
      )}
    </Page>
  );
}

function Result({ found }: { found: FoundDecision }) {
  const { review, at, game, name, opponent, day, plan, verdict } = found;
  const href = `/review/${review}?at=${at.join(".")}`;
  return (
    <PositionCard
      game={game}
      verdict={verdict}
      link={{ href, label: t("inMatch") }}
      actions={<SaveButton xgid={game.xgid} turn={{ review, at }} />}
    >
      <small>
        <a href={href}>
          <bdi>{recordedName(name) || t("nameless")}</bdi> –{" "}
          <bdi>{recordedName(opponent) || t("nameless")}</bdi>
        </a>
        {` · ${formatDay(day)} · ${t(`plan.${plan}`)}`}
      </small>
    </PositionCard>
  );
}

/** Practising what was found, and keeping it. */
function Uses({ criteria, found }: { criteria: Criteria; found: FoundDecisions }) {
  const route = useLateRoute();
  const [isSaving, setSaving] = useState(false);
  const { busy, error, run } = useTask();

  async function practise() {
    const { puzzles } = await api.post("/api/search/puzzles", { body: criteria });
    if (puzzles.length) route(`/practice/puzzles?only=${puzzles.join()}`);
    else toast(t("practise.none"));
  }

  async function save(form: HTMLFormElement) {
    const body = { name: textIn(form, "name"), search: criteria };
    route(`/study/collections/${(await api.post("/api/collections", { body })).id}`);
  }

  return (
    <div class="row">
      <Button icon={Puzzle} data-commits disabled={busy} onClick={() => run(practise)}>
        {t("practise")}
      </Button>
      <Button icon={Library} onClick={() => setSaving(true)}>
        {t("saveSet")}
      </Button>
      {error && <Problem error={error} />}
      {isSaving && (
        <FormDialog title={t("saveSet")} onSubmit={save} onClose={() => setSaving(false)}>
          {found.more && <p>{t("saveSet.first", { total: formatNumber(found.total) })}</p>}
          <NameField name={criteria.kind ? t(`topic.${criteria.kind}`) : ""} />
        </FormDialog>
      )}
    </div>
  );
}
