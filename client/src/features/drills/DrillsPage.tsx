import { useLoad } from "../../lib/useLoad";
import { formatWait } from "../../lib/wait";
import { Page, Problem, Spinner } from "../../ui";
import { api } from "../../wire/api";
import { t } from "./messages";
import "./drills.css";

export default function DrillsPage() {
  const { data, error, reload } = useLoad(() => api.get("/api/drills"), []);
  return (
    <Page title={t("title")} narrow>
      <p class="muted">{t("introduction")}</p>
      {error && <Problem error={error} onRetry={reload} />}
      {!data && !error && <Spinner />}
      {data?.map(({ drill, seen, size, due, next_due }) => (
        <a key={drill} class="card drill" href={`/study/drills/${drill}`}>
          <strong>
            {t(`drill.${drill}`)}
            {due > 0 && <span class="badge info">{t("due", { count: due })}</span>}
          </strong>
          <span>{t(`drill.${drill}.hint`)}</span>
          {next_due !== null && (
            <small>
              {t("seen", { seen, size })} {!due && t("nextDue", { when: formatWait(next_due) })}
            </small>
          )}
        </a>
      ))}
    </Page>
  );
}
