import { useEffect, useRef } from "preact/hooks";
import type { DrillAttempt } from "../../wire/types";
import { t } from "./messages";

export const FIGURES_FORM = "drill-figures";

const FIELDS = { pips: ["white", "black"], take_points: ["percent"] } as const;

interface Props {
  drill: keyof typeof FIELDS;
  onAnswer: (attempt: DrillAttempt) => void;
}

/** An answer that is typed. */
export function Figures({ drill, onAnswer }: Props) {
  const form = useRef<HTMLFormElement>(null);
  useEffect(() => {
    // A phone's keyboard would cover the board that is to be counted.
    if (matchMedia("(hover: hover)").matches) form.current?.querySelector("input")?.focus();
  }, []);
  const submit = (event: Event) => {
    event.preventDefault();
    const [first = 0, second = 0] = [...new FormData(form.current ?? undefined).values()].map(
      Number,
    );
    onAnswer(drill === "pips" ? { pips: [first, second] } : { percent: first });
  };
  const range = drill === "pips" ? { max: 375 } : { max: 100, step: "any" };
  return (
    <form ref={form} id={FIGURES_FORM} class="drill-figures" onSubmit={submit}>
      {FIELDS[drill].map((name) => (
        <label key={name} class="field">
          {t(name)}
          <input type="number" name={name} required min={0} {...range} autocomplete="off" />
        </label>
      ))}
    </form>
  );
}
