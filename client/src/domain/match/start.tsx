import { useRef, useState } from "preact/hooks";
import { useLocation } from "preact-iso/router";
import { stored } from "../../lib/stored";
import { Choice } from "../../ui";
import type { NewMatch } from "../../wire/types";
import { beginMatch } from "./begin";
import { t } from "./messages";
import { LEVELS, type Level, levelName } from "./names";

export const level = stored<Level>("level", 1, LEVELS);

export function LevelChoice({ hideLabel }: { hideLabel?: boolean }) {
  return (
    <Choice
      label={t("level")}
      hideLabel={hideLabel}
      hint={t(`level.${level.value}.hint`)}
      options={LEVELS.map((value) => ({ value, label: levelName(value) }))}
      value={level.value}
      onChange={(value) => (level.value = value)}
    />
  );
}

/** Creates a match and opens it. A second tap while that is under way does nothing. */
export function useStart() {
  const { route } = useLocation();
  const starting = useRef(false);
  const [error, setError] = useState<Error | null>(null);

  async function start(request: NewMatch) {
    if (starting.current) return;
    starting.current = true;
    try {
      route(`/match/${await beginMatch(request)}`);
    } catch (error) {
      setError(error as Error);
      starting.current = false;
    }
  }
  return { start, error };
}
