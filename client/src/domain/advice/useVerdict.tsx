import { useState } from "preact/hooks";
import type { Arrow, Color } from "../../board";
import { type Advice, arrowsOf, type Candidate, highlightsOf, type Reason, toldIn } from "./advice";
import { cubeChoiceName } from "./cube";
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
  if (selected && selected.name !== play?.best.name) {
    arrows = selected.steps.map((step): Arrow => ({ ...step, tone: "info" }));
  }

  return {
    selected,
    marks: { arrows, highlights: highlightsOf(focused, advised) },
    best: advice && nameOfBest(advice),
    reasons: advice && <Reasons reasons={toldIn(advice)} onFocus={setFocused} />,
    numbers: advice && <Numbers advice={advice} selected={selected?.name} onSelect={setPicked} />,
  };
}

function nameOfBest(advice: Advice): string {
  if (advice.type === "play") return advice.best.name || t("best.none");
  return advice.answering ? cubeChoiceName(advice.choice) : t(`cube.${advice.action}`);
}
