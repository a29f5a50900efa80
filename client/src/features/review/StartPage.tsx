import { useEffect } from "preact/hooks";
import { whyEnded } from "../../domain/match/ending";
import { outcomeTitle } from "../../domain/match/words";
import type { PageProps } from "../../lib/routes";
import { useLateRoute } from "../../lib/useLateRoute";
import { useLoad } from "../../lib/useLoad";
import { Button, Page, Problem, Spinner } from "../../ui";
import { ApiError, api } from "../../wire/api";
import { t } from "./messages";

function Unplayed({ id }: { id: string }) {
  const { data, error, reload } = useLoad(
    () => api.get("/api/matches/{match_id}", { params: { path: { match_id: id } } }),
    [id],
  );
  if (!data) return error ? <Problem error={error} onRetry={reload} /> : <Spinner />;
  return (
    <div class="card stack">
      <h2>{outcomeTitle(data)}</h2>
      <p>
        {whyEnded(data)} {t("unplayed")}
      </p>
      <Button href={`/match/${id}`}>{t("unplayed.back")}</Button>
    </div>
  );
}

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
  // The only fault that the server can find with a match of its own.
  const isEmpty = error instanceof ApiError && error.code === "malformed";
  return (
    <Page title={t("title")} narrow>
      {isEmpty ? (
        <Unplayed id={match} />
      ) : error ? (
        <Problem error={error} onRetry={reload} />
      ) : (
        <Spinner />
      )}
    </Page>
  );
}
