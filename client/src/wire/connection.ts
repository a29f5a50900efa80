import { outbox, type Wish } from "./outbox";
import type { Command, MatchAction, MatchView, Phrase, ServerMessage } from "./types";
import { isSeeding, seeding, witness } from "./witness";

/** "gone": there is no such match for this browser, and the connection has given up. */
export type Link = "connecting" | "open" | "lost" | "gone";

export interface Listener {
  onMessage(message: ServerMessage): void;
  onLink(link: Link): void;
  /** The action no longer applied when its turn came, or the page has left the match. */
  onUnsent(action: MatchAction): void;
}

export interface Connection {
  /** Kept through a lost connection, until the server has taken or refused it. */
  act(wish: Wish): void;
  /** False if there is no connection to say it on. */
  say(phrase: Phrase): boolean;
  /**
   * The server's last word, and how many milliseconds have passed since. They stand still while
   * the connection is lost or the server has stalled, as the match's clocks then do.
   */
  latest(): { view: MatchView; age: number } | null;
  close(): void;
}

const NO_SUCH_MATCH = 4404;
// Milliseconds. A phone that changes network leaves a dead socket that only silence gives away.
const PING_AFTER = 5000;
const GIVE_UP_AFTER = 8000;
const LONGEST_PAUSE = 2000;
const SEED_AGAIN_AFTER = 2000;

export function connect(matchId: string, listener: Listener): Connection {
  let socket: WebSocket | null = null;
  let link: Link | null = null;
  let view: MatchView | null = null;
  let viewArrived = 0;
  let linkChanged = 0;
  let isStalled = false;
  let failures = 0;
  let timer: ReturnType<typeof setTimeout> | undefined;
  let seedTimer: ReturnType<typeof setTimeout> | undefined;
  const wishes = outbox(send, listener.onUnsent);

  function report(next: Link): void {
    if (next === link) return;
    link = next;
    linkChanged = performance.now();
    listener.onLink(next);
  }

  function after(milliseconds: number, then: () => void): void {
    clearTimeout(timer);
    timer = setTimeout(then, milliseconds);
  }

  function send(command: Command): void {
    if (socket?.readyState === WebSocket.OPEN) socket.send(JSON.stringify(command));
  }

  function hangUp(): void {
    clearTimeout(timer);
    clearTimeout(seedTimer);
    if (!socket) return;
    socket.onmessage = socket.onclose = null;
    socket.close();
    socket = null;
  }

  function open(): void {
    const scheme = location.protocol === "https:" ? "wss" : "ws";
    const path = `/api/matches/${encodeURIComponent(matchId)}/socket`;
    socket = new WebSocket(`${scheme}://${location.host}${path}`);
    socket.onmessage = (event) => receive(JSON.parse(event.data));
    socket.onclose = (event) => {
      if (event.code !== NO_SUCH_MATCH) return lose();
      close();
      report("gone");
    };
    after(GIVE_UP_AFTER, lose);
  }

  function lose(): void {
    hangUp();
    // Spread out, so that a restarted server is not met by everyone at once.
    after(Math.min(LONGEST_PAUSE, 200 * 2 ** failures++) * (0.5 + Math.random() / 2), open);
    report("lost");
  }

  function probe(): void {
    if (socket) send({ type: "ping" });
    else open();
    after(GIVE_UP_AFTER, lose);
  }

  function seed(): void {
    clearTimeout(seedTimer);
    if (!view || !isSeeding(view)) return;
    // Repeats are harmless, and cover a refusal by a server whose disk was full.
    seedTimer = setTimeout(seed, SEED_AGAIN_AFTER);
    seeding(view).then(
      (command) => command && send(command),
      () => {},
    );
  }

  function receive(message: ServerMessage): void {
    after(PING_AFTER, probe);
    // A stale action is followed by a snapshot, which settles what becomes of it.
    if (message.type === "refused" && message.code !== "stale") wishes.refused();
    if (message.type === "presence") isStalled = message.stalled;
    if (message.type === "snapshot" || message.type === "update") {
      view = message.view;
      viewArrived = performance.now();
      witness(
        view,
        message.type === "snapshot" ? message.events : message.event ? [message.event] : [],
      );
      seed();
    }
    failures = 0;
    report("open");
    if (message.type !== "pong") listener.onMessage(message);
    if (view) wishes.flush(view, message.type === "snapshot");
  }

  function wake(): void {
    if (!document.hidden) probe();
  }

  function close(): void {
    hangUp();
    wishes.abandon();
    removeEventListener("online", probe);
    removeEventListener("offline", lose);
    document.removeEventListener("visibilitychange", wake);
  }

  addEventListener("online", probe);
  addEventListener("offline", lose);
  document.addEventListener("visibilitychange", wake);
  open();
  report("connecting");

  return {
    act(wish) {
      wishes.add(wish);
      if (view && link === "open") wishes.flush(view);
    },
    say(phrase) {
      send({ type: "say", phrase });
      return link === "open";
    },
    latest() {
      const now = link === "open" ? performance.now() : linkChanged;
      return view && { view, age: isStalled ? 0 : now - viewArrived };
    },
    close,
  };
}
