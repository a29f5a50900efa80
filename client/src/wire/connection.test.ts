import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { type Connection, connect, type Link } from "./connection";
import { viewWith } from "./examples";
import type { Command, MatchAction, MatchView, ServerMessage } from "./types";

class Socket {
  static OPEN = 1;
  readyState = Socket.OPEN;
  sent: Command[] = [];
  onmessage?: (event: { data: string }) => void;
  onclose?: (event: { code: number }) => void;
  constructor() {
    sockets.push(this);
  }
  send(text: string) {
    this.sent.push(JSON.parse(text));
  }
  close() {
    this.readyState = 3;
  }
}

const ROLL = { type: "act", seq: 1, action: { type: "roll" } } as const;

let sockets: Socket[];
let links: Link[];
let unsent: string[];
let connection: Connection;

const socket = () => sockets.at(-1) as Socket;
const receive = (message: ServerMessage) => socket().onmessage?.({ data: JSON.stringify(message) });
const snapshot = (seq: number) =>
  receive({ type: "snapshot", view: viewWith({ seq }), events: [] });

const act = (action: MatchAction, seen = viewWith()) => connection.act({ seen, action });
const update = (view: MatchView) => receive({ type: "update", view, event: null });
const sent = () =>
  socket().sent.flatMap((each) => (each.type === "act" ? `${each.action.type} ${each.seq}` : []));

function reconnect(view: MatchView, meanwhile = () => {}) {
  socket().onclose?.({ code: 1006 });
  meanwhile();
  vi.advanceTimersByTime(2000);
  receive({ type: "snapshot", view, events: [] });
}

beforeEach(() => {
  vi.useFakeTimers();
  vi.stubGlobal("WebSocket", Socket);
  vi.stubGlobal("location", { protocol: "http:", host: "test" });
  vi.stubGlobal("document", new EventTarget());
  vi.stubGlobal("addEventListener", () => {});
  vi.stubGlobal("removeEventListener", () => {});
  [sockets, links, unsent] = [[], [], []];
  connection = connect("m", {
    onMessage: () => {},
    onLink: (link) => links.push(link),
    onUnsent: ({ type }) => unsent.push(type),
  });
  snapshot(1);
});
afterEach(() => connection.close());

test("a state is answered once", () => {
  act(ROLL.action);
  act(ROLL.action);
  expect(socket().sent).toEqual([ROLL]);
});

test("after a refusal it may be answered again", () => {
  act(ROLL.action);
  receive({ type: "refused", code: "storage_failed", message: "" });
  act(ROLL.action);
  expect(socket().sent).toEqual([ROLL, ROLL]);
});

test("an action is sent again only if the server never took it", () => {
  act(ROLL.action);
  reconnect(viewWith());
  expect([sockets.length, socket().sent]).toEqual([2, [ROLL]]);
  reconnect(viewWith({ seq: 2 }));
  expect([sockets.length, socket().sent]).toEqual([3, []]);
});

const TO_ROLL = viewWith({ can: ["roll", "resign", "concede"] });
const TO_PLAY = viewWith({ seq: 2, can: ["play", "resign", "concede"] });
const WAITING = viewWith({ seq: 3, can: ["concede"] }, { actor: "black" });
const RESIGN = { type: "resign", kind: "single" } as const;
const giveUp = (action: MatchAction, seen: MatchView) =>
  connection.act({ seen, action, color: "white" });

test("a resignation follows the roll that was under way", () => {
  act(ROLL.action);
  giveUp(RESIGN, TO_ROLL);
  update(TO_PLAY);
  expect([sent(), unsent]).toEqual([["roll 1", "resign 2"], []]);
});

test.each([
  ["concede", ["play 2", "concede 3"], []],
  ["resign", ["play 2"], ["resign"]],
] as const)("after a play made offline, %s is sent or reported", (type, acts, reported) => {
  reconnect(TO_PLAY, () => {
    act({ type: "play", steps: [] }, TO_PLAY);
    giveUp(type === "resign" ? RESIGN : { type }, TO_PLAY);
  });
  update(WAITING);
  expect([sent(), unsent]).toEqual([acts, reported]);
});

test("on one device a resignation does not pass to the other player", () => {
  act(ROLL.action);
  giveUp(RESIGN, TO_ROLL);
  update({ ...WAITING, can: TO_ROLL.can });
  expect([sent(), unsent]).toEqual([["roll 1"], ["resign"]]);
});

test("conceding outlasts the opponent's moves, but not a rise in its cost", () => {
  const costing = (seq: number, white: number) => ({
    ...WAITING,
    seq,
    forfeits: { white, black: 1 },
  });
  update(costing(3, 1));
  giveUp({ type: "concede" }, costing(3, 1));
  update(costing(4, 1));
  update(costing(5, 2));
  expect([sent(), unsent]).toEqual([["concede 3", "concede 4"], ["concede"]]);
});

test("what is still unsent when the page leaves the match is reported", () => {
  socket().onclose?.({ code: 1006 });
  giveUp(RESIGN, TO_ROLL);
  connection.close();
  expect(unsent).toEqual(["resign"]);
});

test("time stands still while the connection is lost", () => {
  vi.advanceTimersByTime(1000);
  socket().onclose?.({ code: 1006 });
  vi.advanceTimersByTime(60_000);
  expect(connection.latest()?.age).toBe(1000);
});

test("time stands still while the server has stalled", () => {
  const ageAfter = (stalled: boolean) => {
    update(viewWith());
    receive({ type: "presence", connected: [], watchers: 0, claim_in: null, stalled });
    vi.advanceTimersByTime(3000);
    return connection.latest()?.age;
  };
  expect([true, false].map(ageAfter)).toEqual([0, 3000]);
});

test("a silent socket is asked, and then replaced", () => {
  vi.advanceTimersByTime(5000);
  expect(socket().sent).toEqual([{ type: "ping" }]);
  receive({ type: "pong" });
  vi.advanceTimersByTime(12_000);
  expect(links).toEqual(["connecting", "open"]);
  vi.advanceTimersByTime(3000);
  expect([sockets.length, links.at(-1)]).toEqual([2, "lost"]);
});

test("a match that does not exist is not asked for again", () => {
  socket().onclose?.({ code: 4404 });
  vi.advanceTimersByTime(60_000);
  expect([sockets.length, links.at(-1)]).toEqual([1, "gone"]);
});
