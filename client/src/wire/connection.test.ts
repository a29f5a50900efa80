import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { type Connection, connect, type Link } from "./connection";
import { viewWith } from "./examples";
import type { Command, ServerMessage } from "./types";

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
let connection: Connection;

const socket = () => sockets.at(-1) as Socket;
const receive = (message: ServerMessage) => socket().onmessage?.({ data: JSON.stringify(message) });
const snapshot = (seq: number) =>
  receive({ type: "snapshot", view: viewWith({ seq }), events: [] });

function reconnect(seq: number) {
  socket().onclose?.({ code: 1006 });
  vi.advanceTimersByTime(2000);
  snapshot(seq);
}

beforeEach(() => {
  vi.useFakeTimers();
  vi.stubGlobal("WebSocket", Socket);
  vi.stubGlobal("location", { protocol: "http:", host: "test" });
  vi.stubGlobal("document", new EventTarget());
  vi.stubGlobal("addEventListener", () => {});
  vi.stubGlobal("removeEventListener", () => {});
  [sockets, links] = [[], []];
  connection = connect("m", { onMessage: () => {}, onLink: (link) => links.push(link) });
  snapshot(1);
});
afterEach(() => connection.close());

test("a state is answered once", () => {
  connection.act(1, ROLL.action);
  connection.act(1, { type: "double" });
  expect(socket().sent).toEqual([ROLL]);
});

test("after a refusal it may be answered again", () => {
  connection.act(1, ROLL.action);
  receive({ type: "refused", code: "storage_failed", message: "" });
  connection.act(1, ROLL.action);
  expect(socket().sent).toEqual([ROLL, ROLL]);
});

test("an action is sent again only if the server never took it", () => {
  connection.act(1, ROLL.action);
  reconnect(1);
  expect([sockets.length, socket().sent]).toEqual([2, [ROLL]]);
  reconnect(2);
  expect([sockets.length, socket().sent]).toEqual([3, []]);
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
