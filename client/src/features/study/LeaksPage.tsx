import { TrendingDown, TrendingUp } from "lucide-preact";
import { useEffect } from "preact/hooks";
import { standards } from "../../domain/standards";
import { formatNumber } from "../../lib/i18n";
import type { PageProps } from "../../lib/routes";
import { useLateRoute } from "../../lib/useLateRoute";
import { useLoad } from "../../lib/useLoad";
import { Page, Spinner } from "../../ui";
import { api } from "../../wire/api";
import type { LeakView } from "../../wire/types";
import { CoverageNotes, useCoverage } from "./Coverage";
import { criteriaOf, mistakesOf, type Query, withQuery } from "./criteria";
import { FiltersProblem, PeriodFilters } from "./Filters";
import { t } from "./messages";
import "./study.css";

const PATH = "/study/leaks";

const formatPr = (pr: number, digits = 2) =>
  formatNumber(pr, { minimumFractionDigits: digits, maximumFractionDigits: digits });

export default function LeaksPage({ query }: PageProps) {
  const route = useLateRoute();
  const coverage = useCoverage();
  const { opponent, since, until } = criteriaOf(query);
  const { data, error, reload } = useLoad(
    () => api.get("/api/search/leaks", { params: { query: { opponent, since, until } } }),
    [opponent, since, until],
  );
  useEffect(() => void (data && reload()), [coverage.stamp]);
  const leaks = data?.leaks.filter((leak) => leak.pr > 0) ?? [];
  const sure = leaks.filter((leak) => leak.margin !== null);
  const unsure = leaks.filter((leak) => leak.margin === null);
  const whole = leaks.reduce((sum, leak) => sum + leak.pr, 0);
  const scale = Math.max(...leaks.map((leak) => leak.pr + (leak.margin ?? 0)));
  const list = (some: LeakView[]) => (
    <div class="card study-leaks">
      {some.map((leak) => (
        <Leak key={leak.plan ?? leak.topic} leak={leak} scale={scale} query={query} />
      ))}
    </div>
  );

  return (
    <Page title={t("tool.leaks")} narrow>
      <CoverageNotes {...coverage} />
      <div class="study-filters">
        <PeriodFilters
          query={query}
          coverage={coverage.data}
          onChange={(changes) => route(withQuery(PATH, { ...query, ...changes }), true)}
        />
      </div>
      {error && <FiltersProblem error={error} path={PATH} onRetry={reload} />}
      {!data && !error && <Spinner />}
      {data && (
        <p>
          {leaks.length
            ? t("leaks.whole", { count: data.matches, pr: formatPr(whole, 1) })
            : t("leaks.none")}
        </p>
      )}
      {sure.length > 0 && list(sure)}
      {unsure.length > 0 && (
        <>
          <h2>{t("leaks.tooLittle")}</h2>
          <p class="muted">{t("leaks.tooLittle.text")}</p>
          {list(unsure)}
        </>
      )}
      {sure.length > 0 && <small>{t("leaks.method")}</small>}
    </Page>
  );
}

function Leak({ leak, scale, query }: { leak: LeakView; scale: number; query: Query }) {
  const { topic, plan, pr, margin, mistakes, decisions } = leak;
  const sought = mistakesOf(leak, query, standards().thresholds.error);
  const along = (value: number) => `${(100 * Math.max(value, 0)) / scale}%`;
  return (
    <a href={withQuery("/study/search", sought)}>
      <strong>{plan ? t("leaks.plays", { plan: t(`plan.${plan}`) }) : t(`topic.${topic}`)}</strong>
      <span>
        <b>{t("leaks.pr", { pr: formatPr(pr) })}</b>
        {margin !== null && <small> ±{formatPr(margin)}</small>}
      </span>
      {margin !== null && (
        <svg class="study-bar" aria-hidden="true">
          <rect width={along(pr)} height="100%" rx="3" />
          <line x1={along(pr - margin)} x2={along(pr + margin)} y1="50%" y2="50%" />
        </svg>
      )}
      <small>
        {t("leaks.mistakes", { count: mistakes, total: formatNumber(mistakes) })} ·{" "}
        {t("leaks.decisions", { count: decisions, total: formatNumber(decisions) })}
      </small>
      {margin !== null && <Trend leak={leak} />}
    </a>
  );
}

function Trend({ leak: { trend, halves } }: { leak: LeakView }) {
  if (!halves || trend === "unclear" || trend === "too_little") {
    return <small>{t(halves ? "trend.unclear" : "trend.too_little")}</small>;
  }
  const Icon = trend === "better" ? TrendingDown : TrendingUp;
  const [before, after] = [formatPr(halves[0], 1), formatPr(halves[1], 1)];
  return (
    <span class={`badge ${trend === "better" ? "good" : "bad"}`}>
      <Icon aria-hidden /> {t(`trend.${trend}`, { before, after })}
    </span>
  );
}
