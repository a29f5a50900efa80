import { useLocation } from "preact-iso/router";
import { api } from "../../lib/api";
import type { PageProps } from "../../shell/routes";
import { Button, Page, Problem } from "../../ui";
import { t } from "./messages";
import { useTask } from "./useTask";

/** The ticket is in the fragment, and is used only on a tap, so a link preview cannot spend it. */
export default function SeatPage({ params }: PageProps) {
  const { route } = useLocation();
  const { busy, error, run } = useTask();
  const id = encodeURIComponent(params.id ?? "");

  async function takeSeat(): Promise<void> {
    await api.post(`/api/matches/${id}/seat`, { ticket: location.hash.slice(1) });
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
