import { Ellipsis, Projector, Trophy } from "lucide-preact";
import { useEffect, useState } from "preact/hooks";
import { describeClock } from "../../domain/match/clocks";
import { lengthName } from "../../domain/match/names";
import type { PageProps } from "../../lib/routes";
import { Button, Choice, Page, Problem } from "../../ui";
import type { EventView, PairingView } from "../../wire/types";
import { Bracket } from "./Bracket";
import { EntrantDialog } from "./EntrantDialog";
import { Entries } from "./Entries";
import { EventMenu } from "./EventMenu";
import { Missing } from "./Missing";
import { t } from "./messages";
import { OwnPart } from "./OwnPart";
import { ResultDialog } from "./ResultDialog";
import { Rounds } from "./Rounds";
import { entrantOf, suspendedIn } from "./reading";
import { Standings, TieBreaks } from "./Standings";
import { isEntered } from "./state";
import { useEvent } from "./useEvent";
import { nameOf, progressOf } from "./words";
import "./events.css";

type Tab = "matches" | "bracket" | "standings";

function Terms({ event: { terms, status } }: { event: EventView }) {
  const badges = [
    t(`system.${terms.system}`),
    lengthName(terms.length),
    terms.length > 1 && !terms.rules.cube && t("noCube"),
    terms.rated && t("rated"),
    !terms.on_screen && t("where.boards"),
  ];
  return (
    <p class="row">
      {badges.map((text) => text && <span class="badge">{text}</span>)}
      {terms.clock && status === "open" && (
        <small>{describeClock(terms.clock, terms.length)}</small>
      )}
    </p>
  );
}

export default function EventPage({ params }: PageProps) {
  const [round, setRound] = useState(0);
  const { event, error, refresh } = useEvent(params.id ?? "", round);
  const [chosenTab, setTab] = useState<Tab>();
  const [ruling, setRuling] = useState<PairingView>();
  const [picked, setPicked] = useState<number | null>(null);
  const [menuOpen, setMenuOpen] = useState(false);
  const isIn = event && event.you !== null && ["open", "running"].includes(event.status);
  useEffect(() => {
    if (isIn) isEntered.value = true;
  }, [isIn]);
  if (!event) return <Missing error={error} />;

  const live = { event, refresh };
  const { status, organising } = event;
  const isKnockout = event.terms.system === "knockout";
  const tabs: Tab[] = isKnockout ? ["matches", "bracket", "standings"] : ["matches", "standings"];
  const tab = chosenTab ?? (status === "running" ? "matches" : "standings");
  const entrant = entrantOf(event, picked);
  return (
    <Page title={event.name} class="event-page">
      <div class="event-heading">
        <Terms event={event} />
        <Button href={`/events/${event.id}/screen`} icon={Projector}>
          {t("screen")}
        </Button>
        <Button icon={Ellipsis} label={t("more")} onClick={() => setMenuOpen(true)} />
      </div>
      {error && <Problem error={error} />}
      {(status === "finished" || status === "stopped") && (
        <p class="card event-over">
          {status === "finished" && <Trophy aria-hidden />}
          {progressOf(event)}
        </p>
      )}
      {suspendedIn(event).map(({ number }) => (
        <div key={number} class="notice warn" role="alert">
          <span>{t("suspended", { name: nameOf(event, number) })}</span>
          <Button onClick={() => setPicked(number)}>
            {t(status === "open" ? "remove" : "withdraw")}
          </Button>
        </div>
      ))}
      <OwnPart event={event} />
      {status === "open" ? (
        <Entries {...live} onPick={setPicked} />
      ) : (
        <div class="event-parts" data-tab={tab}>
          <Choice
            label={t("tabs")}
            hideLabel
            options={tabs.map((value) => ({ value, label: t(value) }))}
            value={tab}
            onChange={setTab}
          />
          <section class="card stack event-matches">
            <Rounds event={event} round={round} onRound={setRound} onRule={setRuling} />
          </section>
          <div class="stack">
            {isKnockout && <Bracket event={event} />}
            <section class="card stack event-standings">
              <h2>{t("standings")}</h2>
              {organising && status === "running" && <small>{t("standings.organiser")}</small>}
              <Standings
                event={event}
                rows={event.standings}
                onPick={organising ? setPicked : undefined}
              />
              <TieBreaks event={event} />
            </section>
          </div>
        </div>
      )}
      {ruling && <ResultDialog {...live} pairing={ruling} onClose={() => setRuling(undefined)} />}
      {entrant && <EntrantDialog {...live} entrant={entrant} onClose={() => setPicked(null)} />}
      {menuOpen && <EventMenu {...live} onClose={() => setMenuOpen(false)} />}
    </Page>
  );
}
