import { beforeEach, expect, test, vi } from "vitest";
import { beat, settings } from "../../lib/settings";
import { announce, toast } from "../../ui";
import type { Listener } from "../../wire/connection";
import { viewWith } from "../../wire/examples";
import type { PlayEvent } from "../../wire/types";
import { Feed } from "./feed";
import { t } from "./messages";

const { act, connect } = vi.hoisted(() => {
  const act = vi.fn();
  return { act, connect: vi.fn((_: string, _listener: Listener) => ({ act })) };
});
vi.mock("../../wire/connection", () => ({ connect }));
vi.mock("../../ui", () => ({ announce: vi.fn(), toast: vi.fn() }));

const ROLL = { type: "roll" } as const;
const STEP = { source: 8, target: 5, die: 3, hit: false };
const PLAY = { type: "play", color: "black", steps: [STEP, STEP] } as PlayEvent;

let feed: Feed;
let receive: Listener["onMessage"];

const snapshot = (seq: number) =>
  receive({ type: "snapshot", view: viewWith({ seq }), events: [] });
const blackPlays = () => receive({ type: "update", view: viewWith({ seq: 2 }), event: PLAY });

beforeEach(() => {
  vi.useFakeTimers();
  vi.stubGlobal("document", { hidden: false });
  settings.sound.value = false;
  act.mockClear();
  feed = new Feed("m");
  receive = (connect.mock.lastCall as [string, Listener])[1].onMessage;
  snapshot(1);
});

test("one action is under way at a time, until the server refuses it", () => {
  feed.act({ seen: viewWith(), action: ROLL });
  feed.act({ seen: viewWith(), action: ROLL });
  expect(act).toHaveBeenCalledTimes(1);
  receive({ type: "refused", code: "stale", message: "" });
  feed.act({ seen: viewWith(), action: ROLL });
  expect(act).toHaveBeenCalledTimes(2);
});

test("the opponent's play is shown a step at a time, and then the new state", async () => {
  blackPlays();
  expect(feed.scene.value).toMatchObject({ view: { seq: 1 }, acting: { shown: 1 } });
  await vi.advanceTimersByTimeAsync(1.5 * beat());
  expect(feed.scene.value).toMatchObject({ view: { seq: 1 }, acting: { shown: 2 } });
  await vi.runAllTimersAsync();
  expect(feed.scene.value).toEqual({ view: viewWith({ seq: 2 }), events: [PLAY] });
});

test("a snapshot cuts short what is being acted out", async () => {
  blackPlays();
  snapshot(7);
  await vi.runAllTimersAsync();
  expect(feed.scene.value).toEqual({ view: viewWith({ seq: 7 }), events: [] });
});

test("giving up does not wait for an action under way, and is refused in words", () => {
  const action = { type: "resign", kind: "single" } as const;
  feed.act({ seen: viewWith(), action: ROLL });
  feed.act({ seen: viewWith(), action });
  expect(act).toHaveBeenCalledTimes(2);
  connect.mock.lastCall?.[1].onUnsent(action);
  expect(toast).toHaveBeenCalledWith(t("unsent.resign"));
});

test("a match that is called off is not announced as level", () => {
  const view = viewWith({ result: { winner: null, ending: "abandoned" } });
  receive({ type: "update", view, event: null });
  expect(announce).toHaveBeenLastCalledWith(t("outcome.calledOff"));
});
