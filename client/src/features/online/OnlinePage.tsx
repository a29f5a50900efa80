import { Link } from "lucide-preact";
import { useRef } from "preact/hooks";
import { useLocation } from "preact-iso/router";
import { CLOCKS, ClockChoice, PACES } from "../../domain/match/clocks";
import { NameField, ownName } from "../../domain/match/NameField";
import { type Terms, termsOf } from "../../domain/match/presets";
import { FoldedRules } from "../../domain/match/RulesForm";
import { stored } from "../../lib/stored";
import { useTask } from "../../lib/useTask";
import { Button, Page, Problem } from "../../ui";
import { api } from "../../wire/api";
import type { NewMatch } from "../../wire/types";
import { t } from "./messages";
import { QuickMatch } from "./QuickMatch";
import "./online.css";

const chosenTerms = stored<Terms | null>("onlineTerms", null);
const pace = stored("onlinePace", "none", PACES);

function Invite({ hasName }: { hasName: () => boolean }) {
  const { route } = useLocation();
  const { busy, error, run } = useTask();
  const terms = chosenTerms.value ?? termsOf();
  const { length } = terms;
  const clock = length === null ? null : CLOCKS[pace.value];

  async function invite(): Promise<void> {
    const match: NewMatch = { mode: "online", name: ownName.value, ...terms, clock };
    route(`/match/${(await api.post("/api/matches", { body: match })).id}`);
  }

  return (
    <section class="card stack">
      <div>
        <h2>{t("invite")}</h2>
        <p class="muted">{t("invite.text")}</p>
      </div>
      <FoldedRules value={terms} onChange={(value) => (chosenTerms.value = value)} />
      {length !== null && (
        <ClockChoice
          length={length}
          value={pace.value}
          onChange={(value) => (pace.value = value)}
        />
      )}
      {error && <Problem error={error} />}
      <Button kind="primary" icon={Link} disabled={busy} onClick={() => hasName() && run(invite)}>
        {t("invite.create")}
      </Button>
    </section>
  );
}

export default function OnlinePage() {
  const form = useRef<HTMLFormElement>(null);
  const hasName = () => form.current?.reportValidity() ?? false;
  return (
    <Page title={t("title")} class="online-page">
      <form ref={form} onSubmit={(event) => event.preventDefault()}>
        <NameField />
      </form>
      <div class="online-ways">
        <Invite hasName={hasName} />
        <QuickMatch hasName={hasName} />
      </div>
      <p class="muted">
        {t("promise")} <a href="/fair-dice">{t("promise.link")}</a>
      </p>
    </Page>
  );
}
