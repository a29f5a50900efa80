import { afterEach, expect, test, vi } from "vitest";
import { forNewcomers, recall, remember, stored } from "./stored";

function newBrowser() {
  const saved: Record<string, string> = Object.create({
    getItem: (key: string) => saved[key] ?? null,
    setItem: (key: string, value: string) => (saved[key] = value),
  });
  vi.stubGlobal("localStorage", saved);
}

afterEach(() => vi.unstubAllGlobals());

test("a newcomer's switch starts on, and stays on once other things are saved", () => {
  newBrowser();
  expect(forNewcomers("plain").value).toBe(true);
  remember("sound", false);
  expect(forNewcomers("plain").value).toBe(true);
});

test("it starts off for a player who was here before", () => {
  newBrowser();
  remember("sound", false);
  expect(forNewcomers("plain").value).toBe(false);
});

test("a setting follows another tab, and does not write back what it read", () => {
  newBrowser();
  const tab = new EventTarget();
  vi.stubGlobal("addEventListener", tab.addEventListener.bind(tab));
  const speed = stored("speed", "normal", ["slow", "normal"]);
  function setElsewhere(value: string) {
    remember("speed", value);
    tab.dispatchEvent(Object.assign(new Event("storage"), { key: "barpoint.v1.speed" }));
  }
  setElsewhere("slow");
  expect(speed.value).toBe("slow");
  setElsewhere("unknown here");
  expect([speed.value, recall("speed")]).toEqual(["normal", "unknown here"]);
  speed.value = "slow";
  expect(recall("speed")).toBe("slow");
});
