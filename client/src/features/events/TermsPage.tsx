import { useState } from "preact/hooks";
import { useLocation } from "preact-iso/router";
import { CLOCKS, ClockChoice, paceOf } from "../../domain/match/clocks";
import { termsOf } from "../../domain/match/presets";
import { FoldedRules } from "../../domain/match/RulesForm";
import type { PageProps } from "../../lib/routes";
import { useLoad } from "../../lib/useLoad";
import { useTask } from "../../lib/useTask";
import { Button, Choice, Page, Problem, Switch } from "../../ui";
import { account } from "../../wire/account";
import { type ApiError, api } from "../../wire/api";
import type { EventTermsView, EventView } from "../../wire/types";
import { ForOrganisers } from "./EventsPage";
import { Missing } from "./Missing";
import { t } from "./messages";
import { about } from "./useEvent";

const SYSTEMS = ["knockout", "swiss", "round_robin"] as const;
const MOST_ROUNDS = 12;

function usualTerms(): EventTermsView {
  const { rules } = termsOf("match");
  const plain = { clock: null, rounds: null, rated: true, on_screen: true };
  return { system: "knockout", length: 5, rules, ...plain };
}

interface Props {
  terms: EventTermsView;
  change: (changes: Partial<EventTermsView>) => void;
}

function TermsFields({ terms, change }: Props) {
  const { system, length, rules, rounds, on_screen } = terms;
  return (
    <>
      <Choice
        label={t("system")}
        options={SYSTEMS.map((value) => ({
          value,
          label: t(`system.${value}`),
          hint: t(`system.${value}.hint`),
        }))}
        value={system}
        onChange={(system) => change({ system })}
      />
      {system === "swiss" && (
        <label class="field">
          {t("rounds")}
          <select
            value={rounds ?? 0}
            onChange={(chosen) => change({ rounds: Number(chosen.currentTarget.value) || null })}
          >
            {Array.from({ length: MOST_ROUNDS + 1 }, (_, count) => (
              <option key={count} value={count}>
                {count || t("rounds.enough")}
              </option>
            ))}
          </select>
          {rounds && <small>{t("rounds.hint")}</small>}
        </label>
      )}
      <FoldedRules
        needsLength
        value={{ length, rules }}
        onChange={(chosen) => change({ ...chosen, length: chosen.length ?? length })}
      />
      <Choice
        label={t("where")}
        options={[
          { value: true, label: t("where.screens") },
          { value: false, label: t("where.boards") },
        ]}
        hint={t(on_screen ? "where.screens.hint" : "where.boards.hint")}
        value={on_screen}
        onChange={(on_screen) => change({ on_screen, rated: on_screen, clock: null })}
      />
      {on_screen && (
        <>
          <ClockChoice
            length={length}
            value={paceOf(terms.clock)}
            onChange={(pace) => change({ clock: CLOCKS[pace] })}
          />
          <Switch
            label={t("rated")}
            hint={t("rated.hint")}
            checked={terms.rated}
            onChange={(rated) => change({ rated })}
          />
        </>
      )}
    </>
  );
}

function Form({ event }: { event?: EventView }) {
  const { route } = useLocation();
  const [name, setName] = useState(event?.name ?? "");
  const [terms, setTerms] = useState(event?.terms ?? usualTerms);
  const { busy, error, run } = useTask();

  async function save(): Promise<void> {
    const body = { name, ...terms };
    if (event) await api.put("/api/events/{event_id}", { ...about(event.id), body });
    const { id } = event ?? (await api.post("/api/events", { body }));
    route(`/events/${id}`, true);
  }

  function submit(submitted: Event): void {
    submitted.preventDefault();
    run(save);
  }

  return (
    <form class="card stack" onSubmit={submit}>
      <label class="field">
        {t("eventName")}
        <input
          value={name}
          onInput={(typed) => setName(typed.currentTarget.value)}
          placeholder={t("eventName.hint")}
          maxLength={60}
          pattern=".*\S.*"
          required
        />
      </label>
      {(!event || event.status === "open") && (
        <TermsFields terms={terms} change={(changes) => setTerms({ ...terms, ...changes })} />
      )}
      {error && <Problem error={error} />}
      <Button kind="primary" type="submit" disabled={busy}>
        {t(event ? "save" : "create")}
      </Button>
      {!event && <small>{t("create.hint")}</small>}
    </form>
  );
}

/** For a new event, or for changing one. */
export default function TermsPage({ params: { id } }: PageProps) {
  const { data: event, error } = useLoad(
    async () => (id ? api.get("/api/events/{event_id}", about(id)) : undefined),
    [id],
  );
  if ((id && !event) || account.value === undefined) return <Missing error={error as ApiError} />;
  return (
    <Page title={event?.name ?? t("new")} narrow>
      {account.value?.organiser ? <Form event={event} /> : <ForOrganisers />}
    </Page>
  );
}
