import { Link } from "lucide-preact";
import { useRef } from "preact/hooks";
import { useLocation } from "preact-iso/router";
import { NameField, ownName } from "../../domain/match/NameField";
import { lengthName } from "../../domain/match/names";
import { type Terms, termsOf } from "../../domain/match/presets";
import { RulesForm } from "../../domain/match/RulesForm";
import { stored } from "../../lib/stored";
import { useTask } from "../../lib/useTask";
import { Button, Choice, Page, Problem } from "../../ui";
import { api } from "../../wire/api";
import type { NewMatch } from "../../wire/types";
import { t } from "./messages";
import { QuickMatch } from "./QuickMatch";
import { describeClock } from "./terms";
import "./online.css";

const CLOCKS = {
  none: null,
  tournament: { reserve: 120, delay: 12 },
  speed: { reserve: 20, delay: 8 },
};
const PACES = ["none", "tournament", "speed"] as const;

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
      <details class="online-rules">
        <summary>
          {lengthName(length)} <span>{t("invite.change")}</span>
        </summary>
        <div class="stack">
          <RulesForm value={terms} onChange={(value) => (chosenTerms.value = value)} />
        </div>
      </details>
      {length !== null && (
        <Choice
          label={t("clock")}
          options={PACES.map((value) => ({ value, label: t(`clock.${value}`) }))}
          value={pace.value}
          onChange={(value) => (pace.value = value)}
          hint={clock ? describeClock(clock, length) : t("clock.none.hint")}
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
