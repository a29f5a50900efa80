import { ChevronLeft, ChevronRight, Eye, Pencil } from "lucide-preact";
import { useState } from "preact/hooks";
import { Button } from "../../ui";
import type { EventView, PairingView } from "../../wire/types";
import { t } from "./messages";
import { Sides } from "./Pairing";
import { keyOf, pairingsOf } from "./reading";
import { noteOn, roundName, versus } from "./words";

const MANY = 16;

interface Props {
  event: EventView;
  /** 0 follows the event. */
  round: number;
  onRound: (round: number) => void;
  onRule: (pairing: PairingView) => void;
}

/** Without case or accents, since a keyboard may lack a name's letters. */
const plain = (text: string) =>
  text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase().replaceAll("ı", "i");

export function Rounds({ event, round, onRound, onRule }: Props) {
  const [sought, setSought] = useState("");
  const shown = round || event.round;
  const turnTo = (next: number) => () => onRound(next === event.round ? 0 : next);
  const all = pairingsOf(event, round);
  const found = all.filter((pairing) => plain(versus(event, pairing)).includes(plain(sought)));

  function item(pairing: PairingView) {
    const { white, black, status, decision, match_id } = pairing;
    const names = versus(event, pairing);
    const mayRule = event.organising && status !== "foreseen" && white !== null && black !== null;
    const notes = [
      pairing.round !== shown && roundName(event, pairing.round),
      noteOn(event, pairing),
    ];
    return (
      <li key={keyOf(pairing)}>
        <div>
          <Sides event={event} pairing={pairing} />
          <small>{notes.filter(Boolean).join(" · ")}</small>
        </div>
        {match_id && status !== "ready" && (
          <Button
            kind="quiet"
            icon={Eye}
            href={`/match/${match_id}`}
            label={t("watch", { names })}
          />
        )}
        {mayRule && decision && (
          <Button
            kind="quiet"
            icon={Pencil}
            label={t("correct.of", { names })}
            onClick={() => onRule(pairing)}
          />
        )}
        {mayRule && !decision && (
          <Button label={t("result.of", { names })} onClick={() => onRule(pairing)}>
            {t("result")}
          </Button>
        )}
      </li>
    );
  }

  return (
    <>
      <header class="event-turner">
        <Button
          kind="quiet"
          icon={ChevronLeft}
          label={t("round.earlier")}
          data-pace="free"
          disabled={shown <= 1}
          onClick={turnTo(shown - 1)}
        />
        <h2>{roundName(event, shown)}</h2>
        <Button
          kind="quiet"
          icon={ChevronRight}
          label={t("round.later")}
          data-pace="free"
          disabled={shown >= event.rounds}
          onClick={turnTo(shown + 1)}
        />
      </header>
      {shown !== event.round && event.status === "running" && (
        <Button onClick={() => onRound(0)}>{t("round.current")}</Button>
      )}
      {event.entrants.length > MANY && (
        <input
          type="search"
          value={sought}
          placeholder={t("find")}
          aria-label={t("find")}
          onInput={(typed) => setSought(typed.currentTarget.value)}
        />
      )}
      {shown > event.round && all.length === 0 && <p class="muted">{t("round.unpaired")}</p>}
      <ol class="event-pairings">{found.map(item)}</ol>
    </>
  );
}
