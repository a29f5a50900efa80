import { useRef } from "preact/hooks";
import { NameField } from "../../domain/match/NameField";
import type { PageProps } from "../../lib/routes";
import { Page } from "../../ui";
import { Invite } from "./Invite";
import { t } from "./messages";
import { QuickMatch } from "./QuickMatch";
import "./online.css";

export default function OnlinePage({ query }: PageProps) {
  const form = useRef<HTMLFormElement>(null);
  const hasName = () => form.current?.reportValidity() ?? false;
  return (
    <Page title={t("title")} class="online-page">
      <form ref={form} onSubmit={(event) => event.preventDefault()}>
        <NameField />
      </form>
      <div class="online-ways">
        <Invite hasName={hasName} query={query} />
        <QuickMatch hasName={hasName} />
      </div>
      <p class="muted">
        {t("promise")} <a href="/fair-dice">{t("promise.link")}</a>
      </p>
    </Page>
  );
}
