import { Maximize, X } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";
import { SharedLink } from "../../domain/link/SharedLink";
import { lengthName } from "../../domain/match/names";
import type { PageProps } from "../../lib/routes";
import { Button, Problem, useTitle } from "../../ui";
import type { EventView } from "../../wire/types";
import { Bracket, firstShown } from "./Bracket";
import { Missing } from "./Missing";
import { t } from "./messages";
import { Sides } from "./Pairing";
import { keyOf, pageOf, pairingsOf } from "./reading";
import { Standings, TieBreaks } from "./Standings";
import { useEvent } from "./useEvent";
import { nameOf, progressOf } from "./words";
import "./events.css";
import "./screen.css";

const TURN_MS = 10_000;
const FEWEST_ROWS = 9;
const MOST_ROWS = 22;
/** In the first round that a bracket shows, beyond which its names could not be read. */
const MOST_BRACKETED = 16;

const rowsFor = (count: number) => Math.min(MOST_ROWS, Math.max(FEWEST_ROWS, count));

interface PanelProps<T> {
  title: string;
  items: readonly T[];
  rows: number;
  columns: number;
  draw: (part: T[]) => ComponentChildren;
}

/** What does not fit is shown a page at a time. */
function Panel<T>({ title, items, rows, columns, draw }: PanelProps<T>) {
  const [turn, setTurn] = useState(0);
  useEffect(() => {
    const timer = setInterval(() => setTurn((turns) => turns + 1), TURN_MS);
    return () => clearInterval(timer);
  }, []);
  const { page, pages, parts } = pageOf(items, rows, columns, turn);
  return (
    <section class="screen-panel" style={{ "--rows": rows, "--columns": parts.length || 1 }}>
      <h2>
        {title} {pages > 1 && <small>{`${page} / ${pages}`}</small>}
      </h2>
      <div>{parts.map(draw)}</div>
    </section>
  );
}

function Joining({ event }: { event: EventView }) {
  return (
    <>
      <section class="screen-join">
        <h2>{t("screen.join")}</h2>
        <SharedLink path={`/events/${event.id}`} />
      </section>
      <Panel
        title={t("column.player.all")}
        items={event.entrants.toReversed()}
        rows={rowsFor(Math.ceil(event.entrants.length / 3))}
        columns={3}
        draw={(part) => (
          <ul>
            {part.map(({ number }) => (
              <li key={number}>
                <bdi>{nameOf(event, number)}</bdi>
              </li>
            ))}
          </ul>
        )}
      />
    </>
  );
}

function Play({ event }: { event: EventView }) {
  const isKnockout = event.terms.system === "knockout";
  const later = event.rounds - firstShown(event);
  const bracketed = 2 ** later;
  if (isKnockout && bracketed <= MOST_BRACKETED) {
    return (
      <div class="screen-bracket" style={{ "--rows": bracketed, "--columns": later + 1 }}>
        <Bracket event={event} />
      </div>
    );
  }
  const rows = rowsFor(event.entrants.length);
  const hasMatches = isKnockout || event.status === "running";
  return (
    <>
      {hasMatches && (
        <Panel
          title={t("matches")}
          items={pairingsOf(event, 0).filter(({ decision }) => !isKnockout || decision !== "bye")}
          rows={rows}
          columns={isKnockout ? 2 : 1}
          draw={(part) => (
            <ul>
              {part.map((pairing) => (
                <li key={keyOf(pairing)}>
                  <Sides event={event} pairing={pairing} />
                </li>
              ))}
            </ul>
          )}
        />
      )}
      {!isKnockout && (
        <Panel
          title={t("standings")}
          items={event.standings}
          rows={rows}
          columns={hasMatches ? 2 : 3}
          draw={(part) => <Standings event={event} rows={part} />}
        />
      )}
    </>
  );
}

function Screen({ event, error }: { event: EventView; error?: Error }) {
  useTitle(event.name);
  const { terms, status } = event;
  // It is for the whole room, whoever's computer it is on.
  const shown = { ...event, you: null };
  return (
    <main class="event-screen">
      <header>
        <h1>{event.name}</h1>
        <p>{progressOf(event)}</p>
        {document.fullscreenEnabled && (
          <Button
            kind="quiet"
            icon={Maximize}
            label={t("screen.full")}
            onClick={() => document.querySelector("main")?.requestFullscreen()}
          />
        )}
        <Button kind="quiet" icon={X} label={t("back")} href={`/events/${event.id}`} />
      </header>
      <div class="screen-body">
        {status === "open" ? <Joining event={shown} /> : <Play event={shown} />}
      </div>
      <footer>
        {error && <Problem error={error} />}
        <b>
          {t(`system.${terms.system}`)} · {lengthName(terms.length)}
        </b>{" "}
        {status !== "open" && event.tie_breaks.length > 0 && <TieBreaks event={event} />}
      </footer>
    </main>
  );
}

/** For a projector: all at once, large, and with nothing to scroll. */
export default function ScreenPage({ params }: PageProps) {
  const { event, error } = useEvent(params.id ?? "");
  return event ? <Screen event={event} error={error} /> : <Missing error={error} />;
}
