import { batch, signal } from "@preact/signals";
import { beat } from "../../lib/settings";
import { playSound } from "../../lib/sound";
import { announce, toast } from "../../ui";
import { describeProblem } from "../../wire/api";
import { type Connection, connect, type Link } from "../../wire/connection";
import { isGivingUp, type Wish } from "../../wire/outbox";
import type {
  EngineNotice,
  GameEvent,
  MatchAction,
  MatchView,
  OpeningEvent,
  PlayEvent,
  Presence,
  Said,
  ServerMessage,
  Update,
} from "../../wire/types";
import { t } from "./messages";
import { describeEvent, outcomeTitle } from "./words";

/** Further behind than this, as in a tab that was hidden, the feed stops pausing. */
const LONGEST_QUEUE = 6;

export interface Scene {
  view: MatchView;
  /** Those of the current game. */
  events: GameEvent[];
  /** Something being acted out, on its way to the next view. */
  acting?: { event: OpeningEvent; text: string } | { event: PlayEvent; shown: number };
}

/** A match as the player sees it: the server's updates, released at a pace that can be followed. */
export class Feed {
  readonly scene = signal<Scene | null>(null);
  readonly link = signal<Link>("connecting");
  readonly engine = signal<EngineNotice | null>(null);
  readonly presence = signal<Presence | null>(null);
  readonly said = signal<Said | null>(null);
  /** The action that the server has yet to answer. */
  readonly sent = signal<MatchAction | null>(null);
  readonly connection: Connection;
  private queue: Update[] = [];
  private draining = false;
  /** Counts snapshots, each of which cancels whatever was being acted out. */
  private era = 0;

  constructor(id: string) {
    this.connection = connect(id, {
      onMessage: (message) => this.receive(message),
      onLink: (link) => {
        this.link.value = link;
        if (link === "lost") this.presence.value = null;
      },
      onUnsent: (action) => {
        if (this.sent.peek() === action) this.sent.value = null;
        const what = action.type === "resign" ? "resign" : isGivingUp(action) ? "leave" : "other";
        toast(t(`unsent.${what}`));
      },
    });
  }

  act(wish: Wish): void {
    // While one answer is under way, a second is a repeat.
    if (this.sent.peek() && !isGivingUp(wish.action)) return;
    this.sent.value ??= wish.action;
    if (this.link.peek() === "lost" && isGivingUp(wish.action)) toast(t("unsent.yet"));
    this.connection.act(wish);
  }

  close(): void {
    this.era++;
    this.queue = [];
    this.connection.close();
  }

  private receive(message: ServerMessage): void {
    if (message.type === "engine") this.engine.value = message;
    else if (message.type === "presence") this.presence.value = message;
    else if (message.type === "said") this.said.value = message;
    else if (message.type === "refused") {
      this.sent.value = null;
      if (message.code !== "stale") toast(describeProblem(message));
    } else if (message.type === "snapshot") {
      this.era++;
      this.queue = [];
      this.show({ view: message.view, events: message.events });
    } else if (message.type === "update") {
      this.queue.push(message);
      // Clocks run in real time, whatever is still being acted out.
      const scene = this.scene.peek();
      const { clock } = message.view;
      if (scene && clock) this.scene.value = { ...scene, view: { ...scene.view, clock } };
      this.drain();
    }
  }

  private show(scene: Scene): void {
    const sent = this.sent.peek();
    const movedOn = scene.view.seq !== this.scene.peek()?.view.seq;
    batch(() => {
      if (sent && (movedOn || !scene.view.can.includes(sent.type))) this.sent.value = null;
      this.scene.value = scene;
    });
  }

  private async drain(): Promise<void> {
    if (this.draining) return;
    this.draining = true;
    for (let update = this.queue.shift(); update; update = this.queue.shift()) {
      const era = this.era;
      for (const beats of this.perform(update)) {
        const hurried = this.queue.length > LONGEST_QUEUE || document.hidden || !beat();
        if (!hurried) await new Promise((wake) => setTimeout(wake, beats * beat()));
        if (era !== this.era) break;
      }
    }
    this.draining = false;
  }

  /** Shows one update, yielding how many beats to pause between its parts. */
  private *perform({ view, event }: Update): Generator<number> {
    const now = () => this.scene.peek() as Scene;
    const before = now().view;
    const actOut = (acting: Scene["acting"]) => (this.scene.value = { ...now(), acting });
    const doubled = event?.type === "opening" && view.game.cube.value > before.game.cube.value;
    const stake = doubled ? ` ${t("event.automatic", { value: view.game.cube.value })}` : "";
    const text = event ? describeEvent(view, event) + stake : "";
    if (text) announce(text);

    if (event?.type === "opening") {
      playSound("dice");
      actOut({ event, text });
      yield doubled ? 8 : 5;
    } else if (event?.type === "play" && this.sent.peek()?.type !== "play") {
      if (!event.steps.length) {
        actOut({ event, shown: 0 });
        yield 4;
      }
      for (const [index, step] of event.steps.entries()) {
        actOut({ event, shown: index + 1 });
        yield 1;
        playSound(step.hit ? "hit" : "step");
        yield step.hit ? 0.9 : 0.3;
      }
    }

    const isOff = before.rematch_offers.length > view.rematch_offers.length;
    if (isOff && view.you.length && this.sent.peek()?.type !== "cancel_rematch") {
      toast(t(before.can.includes("rematch") ? "rematch.withdrawn" : "rematch.declined"));
    }

    const newGame = before.game.result && !view.game.result;
    const events = [...(newGame ? [] : now().events), ...(event ? [event] : [])];
    this.show({ view: { ...view, clock: view.clock && now().view.clock }, events });

    if ((view.game.result && !before.game.result) || (view.result && !before.result)) {
      const winner = (view.result ?? view.game.result)?.winner;
      if (winner) playSound(view.you.length && !view.you.includes(winner) ? "lose" : "win");
      announce(outcomeTitle(view));
      if (view.days && !view.result) yield 10; // the next game follows unasked
    } else if (event?.type === "roll") {
      playSound("dice");
      if (!view.you.includes(event.color) || (view.days && view.legal?.forced)) yield 2.6;
    } else if (event?.type === "play") {
      if (view.mode === "computer" && view.you.includes(event.color)) yield 1;
    } else if (event && event.type !== "opening") {
      playSound("cube");
      if (!view.can.includes("take") && !view.can.includes("accept")) yield 3;
    }
  }
}
