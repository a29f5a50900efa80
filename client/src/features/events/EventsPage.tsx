import { Plus } from "lucide-preact";
import { ClubPage } from "../../domain/club/ClubPage";
import { lengthName } from "../../domain/match/names";
import { language } from "../../lib/i18n";
import { useLoad } from "../../lib/useLoad";
import { Button, Problem, Spinner } from "../../ui";
import { account, signUpPath } from "../../wire/account";
import { api } from "../../wire/api";
import { t } from "./messages";
import "./events.css";

export function ForOrganisers() {
  return (
    <p class="notice event-appoint">
      <span>
        {t("appoint")} {account.value === null && <a href={signUpPath()}>{t("join.signIn")}</a>}
      </span>
      <code>barpoint players organiser NAME</code>
    </p>
  );
}

export default function EventsPage() {
  const { data, error, reload } = useLoad(() => api.get("/api/events"), []);
  return (
    <ClubPage title={t("title")}>
      <p class="muted">{t("intro")}</p>
      {account.value?.organiser && (
        <p>
          <Button kind="primary" icon={Plus} href="/events/new">
            {t("new")}
          </Button>
        </p>
      )}
      {error && <Problem error={error} onRetry={reload} />}
      {!data && !error && <Spinner />}
      {data?.events.map(({ id, name, system, length, status, created }) => (
        <a key={id} class="card event-summary" href={`/events/${id}`}>
          <span>
            <strong>{name}</strong>
            <small>
              {t(`system.${system}`)} · {lengthName(length)} ·{" "}
              {new Date(created).toLocaleDateString(language.value, { dateStyle: "medium" })}
            </small>
          </span>
          <span class={`badge ${status === "open" || status === "running" ? "good" : ""}`}>
            {t(`status.${status}`)}
          </span>
        </a>
      ))}
      {account.value !== undefined && !account.value?.organiser && <ForOrganisers />}
    </ClubPage>
  );
}
