import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { COLORS, DieIcon } from "../../board";
import { playerName } from "../../domain/match/names";
import type { GameEvent, MatchView, Side } from "../../wire/types";
import { t } from "./messages";

type Entry = Exclude<GameEvent, { type: "opening" | "roll" }>;

/** The entries in rows of two, White's first, as on a score sheet. */
function rowsOf(events: GameEvent[]): Partial<Record<Side, Entry>>[] {
  const rows: Partial<Record<Side, Entry>>[] = [];
  for (const event of events) {
    if (event.type === "opening" || event.type === "roll") continue;
    const row = rows.at(-1);
    if (row && event.color === "black" && !row.black) row.black = event;
    else rows.push({ [event.color]: event });
  }
  return rows;
}

function Cell({ entry }: { entry?: Entry }) {
  if (entry?.type !== "play") {
    const value = entry && "value" in entry ? entry.value : 0;
    return <td>{entry && <em>{t(`moves.${entry.type}`, { value })}</em>}</td>;
  }
  return (
    <td>
      <div class="play-move">
        <span>
          <DieIcon color={entry.color} value={Math.max(...entry.dice)} />
          <DieIcon color={entry.color} value={Math.min(...entry.dice)} />
        </span>
        <span>{entry.notation || <em>{t("moves.none")}</em>}</span>
      </div>
    </td>
  );
}

export function MoveList({ view, events }: { view: MatchView; events: GameEvent[] }) {
  const list = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => void list.current?.scrollTo(0, list.current.scrollHeight), [events]);
  const rows = useMemo(
    () =>
      rowsOf(events).map((row, i) => (
        <tr key={i}>
          <th scope="row">{i + 1}</th>
          <Cell entry={row.white} />
          <Cell entry={row.black} />
        </tr>
      )),
    [events],
  );
  return (
    <div ref={list} class="play-moves" role="group" aria-label={t("moves")} tabindex={0}>
      {rows.length ? (
        <table>
          <thead>
            <tr>
              <td />
              {COLORS.map((side) => (
                <th key={side} scope="col">
                  {playerName(view, side)}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>{rows}</tbody>
        </table>
      ) : (
        <small>{t("moves.empty")}</small>
      )}
    </div>
  );
}
