import { afterEach, expect, test, vi } from "vitest";
import { announce, announcements } from "./overlays";

afterEach(() => vi.useRealTimers());

test("each announcement leaves the log in its turn", () => {
  vi.useFakeTimers();
  const log = () => announcements.value.map(({ text }) => text);
  announce("You rolled 3 and 1.");
  vi.advanceTimersByTime(1000);
  announce("8 to 5");
  expect(log()).toEqual(["You rolled 3 and 1.", "8 to 5"]);
  vi.advanceTimersToNextTimer();
  expect(log()).toEqual(["8 to 5"]);
  vi.advanceTimersToNextTimer();
  expect(log()).toEqual([]);
});
