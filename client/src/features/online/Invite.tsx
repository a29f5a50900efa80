import { Link, Swords } from "lucide-preact";
import { useRef, useState } from "preact/hooks";
import { useLocation } from "preact-iso/router";
import { CLOCKS, ClockChoice, PACES } from "../../domain/match/clocks";
import { ownName } from "../../domain/match/NameField";
import { PlayerField } from "../../domain/match/PlayerField";
import { type Terms, termsOf } from "../../domain/match/presets";
import { FoldedRules } from "../../domain/match/RulesForm";
import { formatNumber } from "../../lib/i18n";
import { stored } from "../../lib/stored";
import { useTask } from "../../lib/useTask";
import { Button, Choice, Problem, Switch } from "../../ui";
import { account } from "../../wire/account";
import { api } from "../../wire/api";
import type { NewMatch } from "../../wire/types";
import { t } from "./messages";
import { RatedSwitch, wantsRated } from "./RatedSwitch";

const DAYS = [1, 2, 3, 7, 14];
const AUDIENCES = ["link", "lobby", "player"] as const;

const chosenTerms = stored<Terms | null>("onlineTerms", null);
const pace = stored("onlinePace", "none", PACES);
const isByDays = stored<boolean>("onlineByDays", false);
const days = stored("onlineDays", 3, DAYS);

function Timing({ length }: { length: number }) {
  return (
    <>
      <Switch
        label={t("days")}
        hint={t("days.hint")}
        checked={isByDays.value}
        onChange={(on) => (isByDays.value = on)}
      />
      {isByDays.value ? (
        <Choice
          label={t("days.each")}
          options={DAYS.map((value) => ({ value, label: formatNumber(value) }))}
          value={days.value}
          onChange={(value) => (days.value = value)}
          hint={t("days.terms", { count: days.value })}
        />
      ) : (
        <ClockChoice
          length={length}
          value={pace.value}
          onChange={(value) => (pace.value = value)}
        />
      )}
    </>
  );
}

interface Props {
  hasName: () => boolean;
  /** `opponent` fills in a name, and `for=lobby` chooses the lobby. */
  query: Record<string, string>;
}

export function Invite({ hasName, query }: Props) {
  const { route } = useLocation();
  const { busy, error, run } = useTask();
  const named = useRef<HTMLFormElement>(null);
  const [opponent, setOpponent] = useState(query.opponent ?? "");
  const [wanted, setWanted] = useState(query.opponent ? "player" : query.for);
  const audiences = AUDIENCES.filter((each) => each !== "player" || account.value);
  const audience = audiences.find((each) => each === wanted) ?? "link";
  const terms = chosenTerms.value ?? termsOf();
  const { length } = terms;

  async function invite(): Promise<void> {
    const timing = isByDays.value ? { days: days.value } : { clock: CLOCKS[pace.value] };
    const match: NewMatch = {
      mode: "online",
      name: ownName.value,
      ...terms,
      ...(length !== null && { ...timing, rated: wantsRated() }),
      public: audience === "lobby",
      challenged: audience === "player" ? opponent : null,
    };
    route(`/match/${(await api.post("/api/matches", { body: match })).id}`);
  }
  const isComplete = () => hasName() && (named.current?.reportValidity() ?? true);

  return (
    <section class="card stack">
      <h2>{t("invite")}</h2>
      <Choice
        label={t("audience")}
        hideLabel
        options={audiences.map((value) => ({ value, label: t(`audience.${value}`) }))}
        value={audience}
        onChange={setWanted}
        hint={t(`audience.${audience}.hint`)}
      />
      {audience === "player" && (
        <form ref={named} onSubmit={(event) => event.preventDefault()}>
          <PlayerField label={t("opponent")} value={opponent} onChange={setOpponent} />
        </form>
      )}
      <FoldedRules value={terms} onChange={(value) => (chosenTerms.value = value)} />
      {length !== null && <Timing length={length} />}
      {length !== null && <RatedSwitch hint={t("rated.hint")} />}
      {error && <Problem error={error} />}
      <Button
        kind="primary"
        icon={audience === "link" ? Link : Swords}
        disabled={busy}
        onClick={() => isComplete() && run(invite)}
      >
        {t(audience === "link" ? "invite.create" : `invite.${audience}`)}
      </Button>
    </section>
  );
}
