/** Takes keys as fast as they come, and presses each once the server has seen the desk before it. */
import { computed, signal } from "@preact/signals";
import type { DraftQuestion, DraftSight } from "../../wire/types";
import { type Desk, question } from "./desk";
import { type Input, press, sought } from "./keys";

const RETRY_MS = 1500;
const PASSING = ["offline", "busy", "too_fast", "storage_failed"];

export interface Work {
  desk: Desk;
  /** Typed, but not yet pressed. */
  queue: Input[];
}

export class Typist {
  readonly work;
  /** The latest desk that the server has answered for. */
  readonly shown = signal<{ desk: Desk; sight: DraftSight } | null>(null);
  readonly error = signal<Error | null>(null);
  readonly isBehind = computed(() => {
    const { desk, queue } = this.work.value;
    return queue.length > 0 || desk !== this.shown.value?.desk;
  });
  private readonly look;
  private seen?: { asked: string; sight: DraftSight };
  private running: Promise<void> | null = null;
  private isStopped = false;

  constructor(work: Work, look: (asked: DraftQuestion) => Promise<DraftSight>) {
    this.work = signal(work);
    this.look = look;
  }

  /** Resolves once nothing is left to press, or the server has refused the draft. */
  send(...inputs: Input[]): Promise<void> {
    const { desk, queue } = this.work.peek();
    return this.resume(inputs.length ? { desk, queue: [...queue, ...inputs] } : this.work.peek());
  }

  resume(work: Work): Promise<void> {
    this.work.value = work;
    this.running ??= Promise.resolve().then(() => this.run());
    return this.running;
  }

  stop(): void {
    this.isStopped = true;
  }

  private async run(): Promise<void> {
    while (!this.isStopped) {
      const { desk, queue } = this.work.peek();
      const asked = JSON.stringify(question(desk));
      if (this.seen?.asked !== asked) {
        if (await this.fetch(desk, asked)) continue;
        break;
      }
      const { sight } = this.seen;
      if (desk.mode === "seek") {
        this.work.value = { desk: sought(desk, sight), queue };
        continue;
      }
      this.shown.value = { desk, sight };
      const [input, ...rest] = queue;
      if (input === undefined) break;
      const next = press(desk, sight, input);
      this.work.value = "again" in next ? { desk: next.again, queue } : { desk: next, queue: rest };
    }
    this.running = null;
  }

  /** False if asking again would not help. */
  private async fetch(desk: Desk, asked: string): Promise<boolean> {
    try {
      this.seen = { asked, sight: await this.look(question(desk)) };
      this.error.value = null;
    } catch (error) {
      this.error.value = error as Error;
      if (!PASSING.includes((error as { code: string }).code)) return false;
      await new Promise((resume) => setTimeout(resume, RETRY_MS));
    }
    return true;
  }
}
