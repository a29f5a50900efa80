import { expect, test, vi } from "vitest";

test("the sound system is started by a gesture, never by a sound", async () => {
  const page = new EventTarget();
  const resume = vi.fn();
  const AudioContext = vi.fn(
    class {
      resume = resume;
    },
  );
  vi.stubGlobal("addEventListener", page.addEventListener.bind(page));
  vi.stubGlobal("AudioContext", AudioContext);
  const { playSound } = await import("./sound");

  playSound("dice");
  expect(AudioContext).not.toHaveBeenCalled();
  page.dispatchEvent(new Event("pointerup"));
  expect(AudioContext).toHaveBeenCalledOnce();
  expect(resume).toHaveBeenCalledOnce();
});
