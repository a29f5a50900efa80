import { useLocation } from "preact-iso/router";
import type { PageProps } from "../../lib/routes";
import { useTask } from "../../lib/useTask";
import { Button, Page, Problem } from "../../ui";
import { api } from "../../wire/api";
import { t } from "./messages";

/** The ticket is in the fragment, and is used only on a tap, so a link preview cannot spend it. */
export default function SeatPage({ params }: PageProps) {
  const { route } = useLocation();
  const { busy, error, run } = useTask();
  const id = params.id ?? "";

  async function takeSeat(): Promise<void> {
    await api.post("/api/matches/{match_id}/seat", {
      params: { path: { match_id: id } },
      body: { ticket: location.hash.slice(1) },
    });
    route(`/match/${id}`, true);
  }

  const isSpent = error && "code" in error && error.code === "not_found";
  return (
    <Page title={t("seat.title")} narrow>
      <div class="card stack">
        <p>{t("seat.text")}</p>
        {error && <Problem error={isSpent ? t("seat.spent") : error} />}
        <Button kind="primary" disabled={busy} onClick={() => run(takeSeat)}>
          {t("seat.take")}
        </Button>
      </div>
    </Page>
  );
}
