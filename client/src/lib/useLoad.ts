import { useEffect, useState } from "preact/hooks";
import { language } from "./i18n";

export interface Loaded<T> {
  data?: T;
  error?: Error;
  /** Asks again, keeping `data` until the answer comes. */
  reload: () => void;
}

/**
 * Runs `load` whenever `inputs` or the language change, and after an error when the network returns.
 * Answers to older inputs are dropped.
 * An error replaces the data, unless `isPassing` says that it should stand beside it.
 */
export function useLoad<T>(
  load: () => Promise<T>,
  inputs: readonly unknown[],
  isPassing?: (error: Error) => boolean,
): Loaded<T> {
  const [attempt, setAttempt] = useState(0);
  const [answer, setAnswer] = useState<{ inputs: readonly unknown[]; data?: T; error?: Error }>();
  const current = answer?.inputs.every((input, i) => Object.is(input, inputs[i])) ? answer : null;

  useEffect(() => {
    let wanted = true;
    load().then(
      (data) => wanted && setAnswer({ inputs, data }),
      (error) =>
        wanted &&
        setAnswer({ inputs, error, data: isPassing?.(error) ? current?.data : undefined }),
    );
    return () => {
      wanted = false;
    };
  }, [...inputs, attempt, language.value]);

  const reload = () => setAttempt((n) => n + 1);
  useEffect(() => {
    if (!current?.error) return;
    addEventListener("online", reload);
    return () => removeEventListener("online", reload);
  }, [current?.error]);

  return { data: current?.data, error: current?.error, reload };
}
