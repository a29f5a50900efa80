import { TriangleAlert } from "lucide-preact";
import { END } from "./desk";
import { faultAt } from "./keys";
import { t } from "./messages";
import type { Shown } from "./Prompt";
import { useCentred } from "./useCentred";
import { describeTurn, nameOf } from "./words";

/** The games, and the turns of the one in which the transcriber stands. */
export function Sheet({ desk, sight, send }: Shown) {
  const { draft } = desk;
  const sheet = useCentred("end", [sight]);

  return (
    <div ref={sheet} class="transcript-sheet" role="group" aria-label={t("sheet")}>
      {draft.games.map((turns, game) => {
        const result = sight.results[game];
        const isOpen = game === Math.min(sight.game, draft.games.length - 1);
        const isMarked = sight.faults.some((fault) => fault.game === game);
        const isLast = game === draft.games.length - 1;
        return (
          <section key={game}>
            <button
              type="button"
              class={`transcript-game ${isMarked ? "marked" : ""}`}
              onClick={() => send({ go: isLast && !isOpen ? END : { game, turn: 0 } })}
            >
              {t("game", { game: game + 1 })}
              {result && ` · ${nameOf(draft, result.winner)} +${result.points}`}
              {isMarked && <TriangleAlert role="img" aria-label={t("doesNotFit")} />}
            </button>
            {isOpen &&
              turns.map((each, turn) => {
                const fault = faultAt(sight, { game, turn });
                return (
                  <button
                    key={turn}
                    type="button"
                    class={`transcript-turn ${fault ? "marked" : ""}`}
                    aria-current={game === sight.game && turn === sight.turn}
                    tabindex={-1}
                    data-pace="free"
                    onClick={() => send({ go: { game, turn } })}
                  >
                    <span
                      class={`chip ${each.by}`}
                      role="img"
                      aria-label={nameOf(draft, each.by)}
                    />
                    {describeTurn(each, turns[turn - 1])}
                    {fault && <TriangleAlert role="img" aria-label={t(`fault.${fault}`)} />}
                  </button>
                );
              })}
          </section>
        );
      })}
    </div>
  );
}
