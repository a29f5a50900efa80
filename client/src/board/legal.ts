import type { LegalSteps, StepRefusal } from "../wire/types";
import {
  applyMoves,
  BAR,
  type Checkers,
  type Color,
  countAt,
  enemiesAt,
  type Move,
  OFF,
  rearmost,
  type Step,
} from "./position";

/** The server's reasons, and those for gestures that are not even a step. */
export type Refusal =
  StepRefusal | "done" | "not_yours" | "backwards" | "no_such_die" | "route_blocked" | "stuck";

const COMPLETE = -1;

/** A play under way: a walk through the graph of legal steps that the server sent. */
export class PartialPlay {
  private constructor(
    private readonly legal: LegalSteps,
    private readonly node: number,
    readonly color: Color,
    readonly position: Checkers,
    readonly steps: readonly Step[],
    /** The same play one step earlier. */
    readonly previous: PartialPlay | null,
  ) {}

  static start(legal: LegalSteps, position: Checkers, color: Color): PartialPlay {
    return new PartialPlay(legal, 0, color, position, [], null);
  }

  private get options() {
    return this.legal.nodes[this.node] ?? [];
  }

  get complete(): boolean {
    return this.steps.length === this.legal.length;
  }

  /** The points that a checker can move from, rearmost first. */
  get sources(): number[] {
    const open = this.options.filter(([, , outcome]) => typeof outcome === "number");
    return [...new Set(open.map(([source]) => source))].sort((a, b) => b - a);
  }

  /** The play after each legal step from `source`. */
  stepsFrom(source: number): PartialPlay[] {
    return this.options.flatMap(([from, die, outcome]) => {
      if (from !== source || typeof outcome !== "number") return [];
      const target = Math.max(source - die, OFF);
      const step = { source, target, die, hit: enemiesAt(this.position, this.color, target) === 1 };
      const position = applyMoves(this.position, this.color, [step]);
      return new PartialPlay(
        this.legal,
        outcome || COMPLETE,
        this.color,
        position,
        [...this.steps, step],
        this,
      );
    });
  }

  /** The same for a tap, which on an entry point enters there, and on the tray bears off. */
  stepsByTap(point: number): PartialPlay[] {
    const arriving = this.sources
      .filter((source) => source === BAR || point === OFF)
      .flatMap((source) => this.stepsFrom(source))
      .filter((next) => next.lastStep?.target === point);
    return [...this.stepsFrom(point), ...arriving];
  }

  /** The source and target that a tap which makes no step was after, for its `refusal`. */
  meantByTap(point: number): [number, number | null] {
    const { position, color } = this;
    if (point === OFF) return [this.sources[0] ?? OFF, OFF];
    const isEntry = point >= BAR - 6 && !countAt(position, color, point) && point !== BAR;
    return isEntry && countAt(position, color, BAR) ? [BAR, point] : [point, null];
  }

  get lastStep(): Step | undefined {
    return this.steps.at(-1);
  }

  /** The play after each way of moving the one checker on `source`, with one die or several. */
  private routes(source: number): PartialPlay[] {
    return this.stepsFrom(source).flatMap((next) => [
      next,
      ...next.routes(next.lastStep?.target ?? OFF),
    ]);
  }

  destinations(source: number): number[] {
    return [...new Set(this.routes(source).flatMap((route) => route.lastStep?.target ?? []))];
  }

  /**
   * The ways from `source` to `target` that a player must choose between: one for each set of
   * blots hit. Among equals the shortest wins, and then the one that starts with `firstDie`.
   */
  routesTo({ source, target }: Move, firstDie?: number): PartialPlay[] {
    const late = (route: PartialPlay) => Number(route.steps[this.steps.length]?.die !== firstDie);
    const hits = (route: PartialPlay) =>
      route.steps.flatMap((step) => (step.hit ? step.target : [])).join();
    return this.routes(source)
      .filter((route) => route.lastStep?.target === target)
      .sort((a, b) => a.steps.length - b.steps.length || late(a) - late(b))
      .filter((route, _, all) => route.steps.length === all[0]?.steps.length)
      .filter((route, i, all) => all.findIndex((other) => hits(other) === hits(route)) === i);
  }

  /** Makes these moves in this order, as far as they are legal. */
  follow(moves: readonly (Move & { die?: number })[]): PartialPlay {
    const [move, ...rest] = moves;
    const [next] = move ? this.routesTo(move, move.die) : [];
    return next ? next.follow(rest) : this;
  }

  /** Why the checker on `source` cannot go to `target`, or anywhere if that is null. */
  refusal(source: number, target: number | null): Refusal {
    const { position, color } = this;
    if (this.complete) return "done";
    if (source !== BAR && countAt(position, color, BAR)) return "enter_first";
    const tried = this.options.filter(([from]) => from === source);
    if (!tried.length) return "not_yours";
    const reasons = (options: typeof tried) =>
      options.flatMap(([, , outcome]) => (typeof outcome === "string" ? outcome : []));
    if (target === null) return reasons(tried).find((reason) => reason !== "blocked") ?? "stuck";
    if (target >= source) return "backwards";
    const [direct] = reasons(tried.filter(([, die]) => Math.max(source - die, OFF) === target));
    if (direct) return direct;
    if (target === OFF && rearmost(position, color) > 6) return "not_all_home";
    if (enemiesAt(position, color, target) > 1) return "blocked";
    if (!this.reaches(source - target)) return "no_such_die";
    return countAt(position, color, BAR) > 1 ? "enter_first" : "route_blocked";
  }

  /** Whether several of the unused dice add up to `distance`. */
  private reaches(distance: number): boolean {
    const dice = (node: number) => [...new Set(this.legal.nodes[node]?.map(([, die]) => die))];
    const [die = 0, other] = dice(this.node);
    if (other) return distance === die + other;
    return dice(0).length === 1 && distance % die === 0 && distance / die <= 4 - this.steps.length;
  }
}
