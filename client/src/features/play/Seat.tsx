import { type Checkers, countAt, OFF, pips } from "../../board";
import { AccountMark } from "../../domain/match/AccountMark";
import type { PlayContext } from "../../domain/match/extension";
import { levelName, playerName } from "../../domain/match/names";
import { useStakes } from "../../domain/match/stakes";
import { settings } from "../../lib/settings";
import type { Side } from "../../wire/types";
import { t } from "./messages";
import { Slots } from "./Slots";

interface Props {
  context: PlayContext;
  side: Side;
  edge: "near" | "far";
  position: Checkers;
}

/** A player's strip: name, whose turn it is, pip count and score. */
export function Seat({ context, side, edge, position }: Props) {
  const { view } = context;
  const level = view.players[side]?.level;
  const rating = useStakes(view)?.ratings[side];
  const active = view.game.actor === side && !view.result;
  const { length } = view.game;
  const off = countAt(position, side, OFF);
  const score = view.score[side];
  return (
    <section
      class={`play-seat ${edge} ${active ? "active" : ""}`}
      aria-label={t(`seat.${side}`)}
      data-side={side}
    >
      <span class={`chip ${side}`} />
      <div class="play-who">
        <strong>
          {view.players[side]?.account && <AccountMark />}
          <bdi>{playerName(view, side)}</bdi>
        </strong>
        <small>
          {[
            level && levelName(level),
            view.rated && rating && Math.round(rating),
            settings.pips.value && t("pips", { count: pips(position, side) }),
            off > 0 && t("off", { count: off }),
          ]
            .filter(Boolean)
            .join(" · ")}
        </small>
      </div>
      {active && <span class="play-turn">{t("turn")}</span>}
      <Slots name="Seat" given={{ ...context, side }} />
      {length !== 1 && (
        <span class="play-score" role="img" aria-label={t("score", { count: score })}>
          {score}
          {length && <small>/{length}</small>}
        </span>
      )}
    </section>
  );
}
