import { useEffect } from "preact/hooks";
import type { PageProps } from "../../lib/routes";
import { useLateRoute } from "../../lib/useLateRoute";
import { useLoad } from "../../lib/useLoad";
import { Page, Problem, Spinner } from "../../ui";
import { api } from "../../wire/api";
import { t } from "./messages";

/** Lets a plain link review a match: starts the review, or finds it, and gives way to it. */
export default function StartPage({ params: { match = "" } }: PageProps) {
  const route = useLateRoute();
  const { data, error, reload } = useLoad(
    () => api.post("/api/reviews/of-match/{match_id}", { params: { path: { match_id: match } } }),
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
