import { useState } from "preact/hooks";
import type { Arrow, Color } from "../../board";
import { type Advice, arrowsOf, type Candidate, highlightsOf, type Reason } from "./advice";
import { t } from "./messages";
import { Numbers } from "./Numbers";
import { Reasons } from "./Reasons";

/** The coach's advice as parts for a panel, and the marks that go with it on the board. */
export function useVerdict(advice: Advice | undefined, advised: Color) {
  const [focused, setFocused] = useState<Reason | null>(null);
  const [picked, setPicked] = useState<Candidate>();
  const play = advice?.type === "play" ? advice : undefined;
  const selected = play?.candidates.find((each) => each === picked) ?? play?.best;

  let arrows = play ? arrowsOf(play) : [];
  if (selected && selected.notation !== play?.best.notation) {
    arrows = selected.steps.map((step): Arrow => ({ ...step, tone: "info" }));
  }

  return {
    selected,
    marks: { arrows, highlights: highlightsOf(focused, advised) },
    best: advice && nameOfBest(advice),
    reasons: advice && <Reasons reasons={advice.reasons} onFocus={setFocused} />,
    numbers: advice && (
      <Numbers advice={advice} selected={selected?.notation} onSelect={setPicked} />
    ),
  };
}

function nameOfBest(advice: Advice): string {
  if (advice.type === "play") return advice.best.notation || t("best.none");
  return t(advice.answering ? `cube.${advice.best}` : `cube.${advice.action}`);
}
