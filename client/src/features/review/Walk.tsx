import { ChartNoAxesColumn, ChevronLeft, ChevronRight } from "lucide-preact";
import { useEffect, useState } from "preact/hooks";
import { useLocation } from "preact-iso/router";
import { type Arrow, Board, diceOf } from "../../board";
import { highlightsOf, type Reason } from "../../domain/advice/advice";
import { triedOn } from "../../domain/advice/WhyNot";
import { announce, BoardPage, Button, Choice, Problem } from "../../ui";
import type { Side, Turn } from "../../wire/types";
import { Chart } from "./Chart";
import { MoveList } from "./MoveList";
import { t } from "./messages";
import type { Reviewed } from "./Overview";
import { TurnPanel } from "./TurnPanel";
import { useTrying } from "./useTrying";
import { choiceText, isMistake, linkTo, nameOf, ownSide, pairing, summaryOf } from "./words";

/** The match one turn at a time. */
export function Walk(props: Reviewed & { turn: Turn }) {
  const { listing, findings, turn } = props;
  const { turns } = findings;
  const { route } = useLocation();
  const [whose, setWhose] = useState<Side | "both">(ownSide(listing) ?? "both");
  const [reason, setReason] = useState<Reason | null>(null);
  const trying = useTrying(listing.id, turn);
  const index = turns.indexOf(turn);
  const wanted = (other: Turn) => isMistake(other) && [other.side, "both"].includes(whose);
  const targets = {
    ArrowLeft: turns[index - 1],
    ArrowRight: turns[index + 1],
    n: turns.slice(index + 1).find(wanted),
    p: turns.slice(0, index).findLast(wanted),
  };
  const go = (target?: Turn) => target && route(linkTo(listing, target), true);
  // On an upright phone the board has scrolled away by the time one reaches the chart or the list.
  const show = (target?: Turn) => {
    go(target);
    if (innerWidth < innerHeight) scrollTo(0, 0);
  };

  useEffect(() => {
    const onKey = (event: KeyboardEvent) => {
      const busy = (event.target as Element).closest("input, select, dialog") || trying.trial;
      if (busy || event.altKey || event.ctrlKey || event.metaKey) return;
      if (Object.hasOwn(targets, event.key)) go(targets[event.key as keyof typeof targets]);
    };
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  });

  useEffect(() => {
    const said = [nameOf(listing, turn.side), turn.dice?.join("-"), choiceText(turn.made)];
    announce([...said, isMistake(turn) && t(`label.${turn.label}`)].filter(Boolean).join(", "));
  }, [index]);

  const board = (
    <Board
      fill
      position={turn.board}
      turn={turn.side}
      bottom={ownSide(listing) ?? (whose === "both" ? "white" : whose)}
      dice={turn.dice ? diceOf(turn.side, turn.dice) : []}
      cube={
        findings.has_cube
          ? {
              ...turn.cube,
              ...(turn.kind === "take" && { value: 2 * turn.cube.value, offeredTo: turn.side }),
            }
          : null
      }
      arrows={arrowsOf(turn)}
      {...(trying.trial && triedOn(trying.trial))}
      highlights={highlightsOf(reason, turn.side)}
    />
  );
  const summary = summaryOf(listing);
  return (
    <BoardPage title={pairing(listing)} hideTitle board={board}>
      <nav class="review-controls" aria-label={t("controls")}>
        <Button icon={ChartNoAxesColumn} label={t("summary")} href={summary} />
        <Button
          icon={ChevronLeft}
          label={t("previous")}
          disabled={!targets.ArrowLeft}
          onClick={() => go(targets.ArrowLeft)}
        />
        <Button
          icon={ChevronRight}
          label={t("next")}
          disabled={!targets.ArrowRight}
          onClick={() => go(targets.ArrowRight)}
        />
        <Button
          kind={targets.n ? "primary" : "plain"}
          onClick={() => (targets.n ? go(targets.n) : route(summary))}
        >
          {t(targets.n ? "nextMistake" : "noMoreMistakes")}
        </Button>
      </nav>
      {props.outage && <Problem error={props.outage} />}
      <div class="review-walk">
        <TurnPanel key={index} {...props} trying={trying} onFocus={setReason} />
        <Chart {...props} current={turn} onPick={show} />
        <MoveList {...props} onPick={show} />
        <Choice
          label={t("whose")}
          value={whose}
          onChange={setWhose}
          options={[
            { value: "both", label: t("whose.both") },
            ...listing.players.map(({ side }) => ({ value: side, label: nameOf(listing, side) })),
          ]}
        />
      </div>
    </BoardPage>
  );
}

/** The play made, and for a mistake the best play beside it. */
function arrowsOf(turn: Turn): Arrow[] {
  const best = isMistake(turn) ? (turn.best?.steps ?? []) : [];
  return [
    ...turn.made.steps.map((step): Arrow => ({ ...step, tone: best.length ? "bad" : "good" })),
    ...best.map((step): Arrow => ({ ...step, tone: "good" })),
  ];
}
