import { afterEach, expect, test, vi } from "vitest";
import { forNewcomers, remember } from "./stored";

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
