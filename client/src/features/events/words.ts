import { language } from "../../lib/i18n";
import type { EventView, PairingView } from "../../wire/types";
import { t } from "./messages";
import { endedEarly, entrantOf } from "./reading";

export function nameOf(event: EventView, entrant: number | null): string {
  return entrant === null ? "" : entrantOf(event, entrant)?.name || t("deleted");
}

export const versus = (event: EventView, { white, black }: PairingView) =>
  `${nameOf(event, white)} – ${nameOf(event, black)}`;

export function roundName({ terms, rounds }: EventView, round: number): string {
  const late = (["final", "semi", "quarter"] as const)[rounds - round];
  return late && terms.system === "knockout" ? t(`round.${late}`) : t("round", { round, rounds });
}

/** How far the event has come, or who has won it. */
export function progressOf(event: EventView): string {
  if (event.status === "open") return t("players", { count: event.entrants.length });
  if (event.status === "running") return roundName(event, event.round);
  if (event.status === "stopped") return t("status.stopped");
  const first = event.standings.filter(({ place }) => place === 1);
  if (first.length > 3) return t("status.finished");
  const names = new Intl.ListFormat(language.value).format(
    first.map(({ entrant }) => nameOf(event, entrant)),
  );
  return t(first.length === 1 ? "winner" : "winner.shared", { names });
}

/** What a pairing waits for, or how it was decided where the score does not say. */
export function noteOn(event: EventView, pairing: PairingView): string {
  const { status, decision, awaited, match_id } = pairing;
  if (decision === "forfeit") return t("note.forfeit");
  if (endedEarly(event, pairing)) return t("note.early");
  if (decision) return decision === "entered" && event.terms.on_screen ? t("note.entered") : "";
  if (status === "foreseen" || event.status === "stopped") return "";
  if (!match_id) return t("note.board");
  const [late, other] = awaited;
  if (!late) return t("note.playing");
  return other ? t("note.both") : t("note.awaited", { name: nameOf(event, pairing[late]) });
}
