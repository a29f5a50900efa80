import { useEffect } from "preact/hooks";
import { useLocation } from "preact-iso/router";
import type { PageProps } from "../../lib/routes";
import { useLoad } from "../../lib/useLoad";
import { useTask } from "../../lib/useTask";
import { Button, Page, Problem, Spinner } from "../../ui";
import { api } from "../../wire/api";
import { t } from "./messages";

/** The ticket is in the fragment, and is used only on a tap, so a link preview cannot spend it. */
export default function SeatPage({ params }: PageProps) {
  const { route } = useLocation();
  const { busy, error, run } = useTask();
  const path = { match_id: params.id ?? "" };
  const href = `/match/${path.match_id}`;
  const match = useLoad(() => api.get("/api/matches/{match_id}", { params: { path } }), [error]);
  const isSeated = Boolean(match.data?.you.length);
  useEffect(() => {
    if (isSeated) route(href, true);
  }, [isSeated]);

  async function takeSeat(): Promise<void> {
    const body = { ticket: location.hash.slice(1) };
    await api.post("/api/matches/{match_id}/seat", { params: { path }, body });
    route(href, true);
  }

  const isSpent = error && "code" in error && error.code === "not_found";
  return (
    <Page title={t("seat.title")} narrow>
      {match.error ? (
        <Problem error={match.error} onRetry={match.reload} />
      ) : !match.data || isSeated ? (
        <Spinner />
      ) : match.data.result || isSpent ? (
        <div class="card stack">
          <p role="alert">{t(match.data.result ? "seat.over" : "seat.spent")}</p>
          <Button kind="primary" href={href}>
            {t("seat.look")}
          </Button>
        </div>
      ) : (
        <div class="card stack">
          <p>{t("seat.text")}</p>
          {error && <Problem error={error} />}
          <Button kind="primary" disabled={busy} onClick={() => run(takeSeat)}>
            {t("seat.take")}
          </Button>
        </div>
      )}
    </Page>
  );
}
