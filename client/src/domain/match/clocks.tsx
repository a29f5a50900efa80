import { formatNumber } from "../../lib/i18n";
import { Choice } from "../../ui";
import type { ClockSetting } from "../../wire/types";
import { t } from "./messages";

export const CLOCKS = {
  none: null,
  tournament: { reserve: 120, delay: 12 },
  speed: { reserve: 20, delay: 8 },
};
export const PACES = ["none", "tournament", "speed"] as const;
type Pace = (typeof PACES)[number];

export const paceOf = (clock: ClockSetting | null) =>
  PACES.find((pace) => CLOCKS[pace]?.reserve === clock?.reserve) ?? "tournament";

/** As "3 minutes" or "100 seconds". */
export function duration(seconds: number): string {
  const [value, unit] = seconds % 60 ? [seconds, "second"] : [seconds / 60, "minute"];
  return formatNumber(value, { style: "unit", unit, unitDisplay: "long" });
}

export function describeClock({ reserve, delay }: ClockSetting, length: number): string {
  return t("clock.terms", { reserve: duration(reserve * length), delay });
}

interface Props {
  length: number;
  value: Pace;
  onChange: (pace: Pace) => void;
}

export function ClockChoice({ length, value, onChange }: Props) {
  const clock = CLOCKS[value];
  return (
    <Choice
      label={t("clock")}
      options={PACES.map((pace) => ({ value: pace, label: t(`clock.${pace}`) }))}
      value={value}
      onChange={onChange}
      hint={clock ? describeClock(clock, length) : t("clock.none.hint")}
    />
  );
}
