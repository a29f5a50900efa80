import type { Span } from "../../wire/types";

const STEP = String.raw`(?:bar|\d+)(?:/(?:\d+\*?|off))+(?:\(\d\))?`;
const PLAY = new RegExp(`(${STEP}(?: ${STEP})*)`);

/** Makes a term of each play in notation, which is as new to a beginner as any word. */
export function withNotation(spans: readonly Span[]): Span[] {
  return spans.flatMap((span) => {
    if (span.term) return [span];
    const parts = span.text.split(PLAY);
    return parts
      .map((text, i) => ({ text, term: i % 2 ? "notation" : null }))
      .filter((s) => s.text);
  });
}
