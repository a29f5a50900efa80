import { Lock, LockOpen, ShieldCheck, Shuffle } from "lucide-preact";
import { useState } from "preact/hooks";
import { language } from "../../lib/i18n";
import type { PageProps } from "../../lib/routes";
import { useLoad } from "../../lib/useLoad";
import { Button, Page, Problem, Spinner } from "../../ui";
import { api } from "../../wire/api";
import type { MatchSummary } from "../../wire/types";
import { t } from "./messages";
import { RollChart } from "./RollChart";
import { Verification, VerificationDialog } from "./Verification";

const STEPS = [
  { name: "seal", Icon: Lock },
  { name: "mix", Icon: Shuffle },
  { name: "open", Icon: LockOpen },
] as const;

function describe({ players, mode, you }: MatchSummary): string {
  const opponent = players[you[0] === "white" ? "black" : "white"];
  if (mode === "online" && opponent?.name) return t("match.against", { name: opponent.name });
  return t(`match.${mode}`);
}

function RecentMatches() {
  const { data } = useLoad(
    () => api.get("/api/matches", { params: { query: { finished: true, limit: 5 } } }),
    [],
  );
  const [checking, setChecking] = useState<string | null>(null);
  const matches = data?.matches.filter((match) => match.result?.ending !== "abandoned");
  if (!matches?.length) return null;
  const date = new Intl.DateTimeFormat(language.value, { dateStyle: "medium", timeStyle: "short" });
  return (
    <section class="card stack">
      <h2>{t("recent")}</h2>
      <ul class="dice-matches">
        {matches.map((match) => (
          <li key={match.id}>
            <span>
              {describe(match)}
              <small>{date.format(new Date(match.updated))}</small>
            </span>
            <Button icon={ShieldCheck} onClick={() => setChecking(match.id)}>
              {t("verify.short")}
            </Button>
          </li>
        ))}
      </ul>
      {checking && <VerificationDialog matchId={checking} onClose={() => setChecking(null)} />}
    </section>
  );
}

export default function FairDicePage({ query }: PageProps) {
  const { data, error, reload } = useLoad(() => api.get("/api/dice"), []);
  return (
    <Page title={t("title")} class="dice-page">
      <p class="dice-lead">{t("lead")}</p>
      <ol class="dice-steps">
        {STEPS.map(({ name, Icon }) => (
          <li key={name} class="card">
            <Icon aria-hidden />
            <h2>{t(`step.${name}`)}</h2>
            <p>{t(`step.${name}.text`)}</p>
          </li>
        ))}
      </ol>
      <p class="muted">{t("limit")}</p>
      {query.match && (
        <section class="card stack">
          <h2>{t("match.this")}</h2>
          <Verification matchId={query.match} />
          <a href={`/match/${encodeURIComponent(query.match)}`}>{t("match.back")}</a>
        </section>
      )}
      <RecentMatches />
      <section class="card stack">
        <h2>{t("chart")}</h2>
        {error && <Problem error={error} onRetry={reload} />}
        {data ? <RollChart rolls={data.rolls} /> : !error && <Spinner />}
      </section>
    </Page>
  );
}
