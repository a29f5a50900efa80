import { useEffect } from "preact/hooks";
import { useLocation } from "preact-iso/router";
import { api } from "../../lib/api";
import { useLoad } from "../../lib/useLoad";
import type { PageProps } from "../../shell/routes";
import { Page, Problem, Spinner } from "../../ui";
import type { Started } from "../../wire/routes/reviews";
import { t } from "./messages";

/** Lets a plain link review a match: starts the review, or finds it, and gives way to it. */
export default function StartPage({ params: { match = "" } }: PageProps) {
  const { route } = useLocation();
  const { data, error, reload } = useLoad(
    () => api.post<Started>(`/api/reviews/of-match/${encodeURIComponent(match)}`),
    [match],
  );
  useEffect(() => {
    if (data) route(`/review/${data.id}`, true);
  }, [data]);
  return (
    <Page title={t("title")} narrow>
      {error ? <Problem error={error} onRetry={reload} /> : <Spinner />}
    </Page>
  );
}
