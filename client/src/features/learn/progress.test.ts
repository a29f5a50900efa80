import { expect, test, vi } from "vitest";
import { ApiError, api } from "../../wire/api";
import type { CourseView } from "../../wire/types";
import { isReadyToPlay, saveProgress, sendProgress } from "./progress";

test("steps done offline are sent when the server is back, and only once", async () => {
  const put = vi.spyOn(api, "put").mockRejectedValue(new ApiError("", 0, "offline"));
  expect(await saveProgress("board", 3)).toBe(false);
  await saveProgress("board", 1);
  await saveProgress("setup", 2);

  put.mockReset().mockResolvedValue(undefined as never);
  expect(await sendProgress()).toBe(true);
  await sendProgress();
  expect(put.mock.calls.map(([, sent]) => sent)).toEqual([
    { params: { path: { name: "board" } }, body: { steps_done: 3 } },
    { params: { path: { name: "setup" } }, body: { steps_done: 2 } },
  ]);
});

test.each([
  [[3, 2, 0], false],
  [[3, 3, 0], true],
  [[3, 3, 1], false],
])("with %o of 3 steps done in each chapter, playing comes first: %s", (done, isReady) => {
  const chapters = done.map((steps_done) => ({ lessons: [{ steps: 3, steps_done }] }));
  expect(isReadyToPlay({ chapters } as CourseView)).toBe(isReady);
});
