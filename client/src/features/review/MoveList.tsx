import { useEffect, useRef } from "preact/hooks";
import type { Turn } from "../../wire/types";
import { t } from "./messages";
import type { Reviewed } from "./Overview";
import { Mark, nameOf, Player, TurnText } from "./words";

interface Props extends Reviewed {
  turn: Turn;
  onPick: (turn: Turn | undefined) => void;
}

/** One game's turns, White's on the left and Black's on the right. */
export function MoveList({ listing, findings: { turns, games }, turn: current, onPick }: Props) {
  const number = current.at[0];
  const { winner, points } = games[number] ?? {};
  const list = useRef<HTMLOListElement>(null);

  useEffect(() => {
    // Only the list scrolls: scrollIntoView would pull the board off a phone's screen.
    const box = list.current;
    const item = box?.querySelector<HTMLElement>("[aria-current]");
    if (box && item) box.scrollTop = item.offsetTop - (box.clientHeight - item.offsetHeight) / 2;
  }, [current]);

  return (
    <section class="review-moves" aria-label={t("moves")}>
      {games.length > 1 && (
        <select
          aria-label={t("chooseGame")}
          value={number}
          onChange={({ currentTarget }) =>
            onPick(turns.find(({ at }) => at[0] === Number(currentTarget.value)))
          }
        >
          {games.map(({ score, crawford }, i) => (
            <option key={i} value={i} disabled={!turns.some(({ at }) => at[0] === i)}>
              {t("game", { number: i + 1 })} · {score.white}–{score.black}
              {crawford && " · Crawford"}
            </option>
          ))}
        </select>
      )}
      <header>
        <Player listing={listing} side="white" />
        <Player listing={listing} side="black" />
      </header>
      <ol ref={list}>
        {turns
          .filter(({ at }) => at[0] === number)
          .map((turn) => (
            <li key={turn.at.join()} class={turn.side}>
              <button
                type="button"
                aria-current={turn === current || undefined}
                onClick={() => onPick(turn)}
              >
                <span class="visually-hidden">{nameOf(listing, turn.side)} </span>
                <TurnText turn={turn} />
                <Mark turn={turn} />
              </button>
            </li>
          ))}
        {winner && (
          <li class="result">{t("wins", { name: nameOf(listing, winner), count: points ?? 0 })}</li>
        )}
      </ol>
    </section>
  );
}
