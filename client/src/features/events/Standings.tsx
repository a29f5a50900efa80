import type { EventView, StandingView } from "../../wire/types";
import { t } from "./messages";
import { entrantOf } from "./reading";
import { nameOf } from "./words";

interface Props {
  event: EventView;
  rows: readonly StandingView[];
  /** Makes each name a button. */
  onPick?: (entrant: number) => void;
}

export function Standings({ event, rows, onPick }: Props) {
  return (
    <table class="event-table">
      <thead>
        <tr>
          <th aria-label={t("column.place")}>#</th>
          <th>{t("column.player")}</th>
          {(["wins", "losses", ...event.tie_breaks] as const).map((name) => (
            <th key={name}>
              <abbr title={t(`column.${name}`)}>{t(`column.${name}.short`)}</abbr>
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map(({ place, entrant, wins, losses, tie_breaks }) => {
          const name = <bdi>{nameOf(event, entrant)}</bdi>;
          return (
            <tr key={entrant} data-you={entrant === event.you}>
              <td>{place}</td>
              <td>
                {onPick ? (
                  <button type="button" class="event-name" onClick={() => onPick(entrant)}>
                    {name}
                  </button>
                ) : (
                  name
                )}
                {entrantOf(event, entrant)?.withdrawn && <small> {t("withdrawn")}</small>}
              </td>
              <td>
                <b>{wins}</b>
              </td>
              {[losses, ...tie_breaks].map((figure, column) => (
                <td key={column} class="muted">
                  {figure}
                </td>
              ))}
            </tr>
          );
        })}
      </tbody>
    </table>
  );
}

export function TieBreaks({ event }: { event: EventView }) {
  const names = event.tie_breaks.map((name) => t(`tieBreak.${name}`));
  const [first = "", second = ""] = names;
  return <small class="event-order">{t(`order.${event.terms.system}`, { first, second })}</small>;
}
