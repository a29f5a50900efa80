// Written by tools/generate_types.py from barpoint.server.protocol. Do not edit.

export type Side = "white" | "black";

export type ProblemCode = "malformed" | "not_found" | "forbidden" | "illegal" | "stale" | "seat_taken" | "no_hints" | "too_large" | "too_fast" | "too_many_matches" | "busy" | "engine_failed" | "storage_failed";

/** The body of every HTTP error. `message` is English; pages translate by `code`. */
export interface Problem {
  code: ProblemCode;
  message: string;
}

export type Phrase = "hello" | "good_luck" | "nice_roll" | "well_played" | "oops" | "thanks" | "good_game";

export type PlainActionType = "roll" | "double" | "take" | "drop" | "beaver" | "raccoon" | "accept" | "refuse" | "auto_play" | "next_game" | "end_session" | "concede" | "claim" | "rematch";

export type ActionType = PlainActionType | "play" | "resign";

export interface PlainAction {
  type: PlainActionType;
}

export interface PlayAction {
  type: "play";
  /** Empty when there is no legal play. */
  steps: StepChoice[];
}

export interface ResignAction {
  type: "resign";
  kind: WinKind;
}

export type MatchAction = PlainAction | PlayAction | ResignAction;

export interface Act {
  type: "act";
  /** `MatchView.seq` of the state that this answers. A repeat is therefore stale, and harmless. */
  seq: number;
  action: MatchAction;
}

/** The SHA-256 of this browser's randomness, sent before anyone's is shown. */
export interface Pledge {
  type: "pledge";
  digest: string;
}

/** This browser's share of the randomness behind the dice. */
export interface Contribute {
  type: "contribute";
  entropy: string;
}

export interface Say {
  type: "say";
  phrase: Phrase;
}

export interface Ping {
  type: "ping";
}

export type Command = Act | Pledge | Contribute | Say | Ping;

export type Phase = "opening" | "roll" | "play" | "doubled" | "beavered" | "raccooned" | "resigned" | "over";

export type WinKind = "single" | "gammon" | "backgammon";

export type StepRefusal = "enter_first" | "entry_blocked" | "blocked" | "not_all_home" | "higher_point_first" | "must_play_both" | "must_play_higher";

export type StepOption = [number, number, number | StepRefusal];

export type StepChoice = [number, number];

/** 26 counts a side, each in that side's own numbering: 0 is borne off and 25 the bar. */
export interface BoardView {
  white: number[];
  black: number[];
}

export interface Tally {
  white: number;
  black: number;
}

export interface CubeView {
  value: number;
  owner: Side | null;
}

export interface RuleSet {
  cube: boolean;
  gammons: boolean;
  /** False with `gammons` on: a backgammon counts 2. */
  backgammons: boolean;
  crawford: boolean;
  jacoby: boolean;
  beavers: boolean;
  raccoons: boolean;
  /** How many tied opening throws may double the stake. */
  automatic_doubles: number;
}

/** In the mover's numbering: 25 is the bar and 0 is off. */
export interface StepView {
  source: number;
  target: number;
  die: number;
  hit: boolean;
}

/** Every way to play a roll, as a graph of partial plays. */
export interface LegalSteps {
  /** Node 0 is the start. A node lists each point the mover holds with each die still unused. A step lands on max(source - die, 0) and hits if one opposing checker stands there. */
  nodes: StepOption[][];
  /** The number of steps in the longest play: 0 when there is no legal play. */
  length: number;
  /** The only play, when there is just one. Empty when there is no legal play. */
  forced: StepChoice[] | null;
}

export interface GameResult {
  winner: Side;
  kind: WinKind;
  ending: Ending;
  cube: number;
  /** What `kind` counted for under the rules in force. */
  multiplier: number;
  points: number;
}

export interface GameView {
  board: BoardView;
  phase: Phase;
  /** Who is on roll; None before the opening throw. */
  turn: Side | null;
  /** Who must act: the one who answers a double or a resignation, otherwise `turn`. */
  actor: Side | null;
  /** The higher die first. */
  dice: [number, number] | null;
  /** While a double, beaver or raccoon is on offer: the value that a drop would lose. */
  cube: CubeView;
  may_double: boolean;
  /** What is on offer in the phase "resigned". */
  resignation: WinKind | null;
  /** The score when this game began. */
  score: Tally;
  /** None in an unlimited session. */
  length: number | null;
  crawford: Crawford;
  rules: RuleSet;
  pips: Tally;
  /** No checker can be hit any more. */
  race: boolean;
  xgid: string;
  result: GameResult | null;
}

export type Mode = "computer" | "device" | "online";

export type Status = "inviting" | "seeding" | "playing" | "finished";

export type EngineState = "loading" | "compiling" | "ready" | "failed";

export interface PlayerView {
  /** Empty when none was given, as for the computer: the page then supplies one. */
  name: string;
  /** The computer's level, 1 to 5; None for a person. */
  level: number | null;
}

export interface Players {
  white: PlayerView | null;
  black: PlayerView | null;
}

export interface ClockSetting {
  /** Seconds for each point of the match. */
  reserve: number;
  /** Seconds of each turn that are free. */
  delay: number;
}

/** Milliseconds, at the moment of sending. */
export interface ClockView {
  setting: ClockSetting;
  reserve: Tally;
  running: Side | null;
  /** What is left of the running side's free time. */
  delay: number;
}

/** One browser's part in the dice. */
export interface Share {
  pledge: string | null;
  entropy: string | null;
}

export interface DiceView {
  commitment: string;
  /** White's and Black's online; otherwise that of the one browser. */
  shares: Share[];
  /** Revealed when the match ends. */
  seed: string | null;
}

export interface MatchResult {
  /** None for an unlimited session that ends level, and for a match that never began. */
  winner: Side | null;
  ending: "played" | "conceded" | "timeout" | "claimed" | "stopped" | "abandoned";
}

export interface MatchView {
  id: string;
  seq: number;
  mode: Mode;
  status: Status;
  players: Players;
  /** The seats that this browser plays: both on one device, none for a watcher. */
  you: Side[];
  /** What this browser may do now. */
  can: ActionType[];
  game: GameView;
  /** Present when this browser can play. */
  legal: LegalSteps | null;
  /** Including the current game, once that is over. */
  score: Tally;
  /** Of each finished game, in order. */
  results: GameResult[];
  result: MatchResult | null;
  /** Who has used a hint or the tutor. */
  helped: Side[];
  clock: ClockView | null;
  dice: DiceView;
  rematch_offers: Side[];
  /** The next match's id, once it is agreed. */
  rematch: string | null;
}

/** One throw for the start. After a tie the server throws again. */
export interface OpeningEvent {
  type: "opening";
  /** Counts the match's throws from 0. */
  number: number;
  white: number;
  black: number;
}

export interface RollEvent {
  type: "roll";
  color: Side;
  number: number;
  /** In the order thrown. */
  dice: [number, number];
}

export interface PlayEvent {
  type: "play";
  color: Side;
  dice: [number, number];
  steps: StepView[];
  notation: string;
  before: BoardView;
}

export interface CubeEvent {
  type: "double" | "take" | "drop" | "beaver" | "raccoon";
  color: Side;
  /** The stake offered, taken or declined. */
  value: number;
}

export interface ResignEvent {
  type: "resign" | "accept" | "refuse";
  color: Side;
  kind: WinKind;
}

export type GameEvent = OpeningEvent | RollEvent | PlayEvent | CubeEvent | ResignEvent;

/** The first message on every connection. Replaces whatever the page had. */
export interface Snapshot {
  type: "snapshot";
  view: MatchView;
  /** All of the current game. */
  events: GameEvent[];
}

/** One committed change. The computer's roll and its play are separate updates, unpaced. */
export interface Update {
  type: "update";
  view: MatchView;
  /** None when nothing was thrown, played or offered, as when the next game is set up. */
  event: OpeningEvent | RollEvent | PlayEvent | CubeEvent | ResignEvent | null;
}

/** Answers a command that changed nothing. A stale one is also sent a snapshot. */
export interface Refused {
  type: "refused";
  code: ProblemCode;
  message: string;
}

/** Who is connected to an online match. */
export interface Presence {
  type: "presence";
  connected: Side[];
  watchers: number;
  /** Milliseconds until this browser may claim the match, while its opponent is gone. */
  claim_in: number | null;
}

export interface Said {
  type: "said";
  color: Side;
  phrase: Phrase;
}

/** Sent in a match against the computer, on connecting and at each change. */
export interface EngineNotice {
  type: "engine";
  state: EngineState;
  message: string | null;
}

export interface Pong {
  type: "pong";
}

export type ServerMessage = Snapshot | Update | Refused | Presence | Said | EngineNotice | Pong;

export interface MatchSummary {
  id: string;
  mode: Mode;
  status: Status;
  players: Players;
  you: Side[];
  length: number | null;
  score: Tally;
  your_turn: boolean;
  result: MatchResult | null;
  helped: Side[];
  updated: string;
}

/** With only a mode, a single game. */
export interface NewMatch {
  mode: Mode;
  /** None for an unlimited session. */
  length?: number | null;
  /** None for those of a single game: no cube, and a gammon counts as one win. */
  rules?: RuleSet | null;
  /** The computer's. */
  level?: number;
  /** Yours. */
  color?: Side;
  name?: string;
  /** On one device. */
  opponent_name?: string;
  /** Online only, and not in an unlimited session. */
  clock?: ClockSetting | null;
  /** An XGID or GNU ID to play on from, not online. It sets the length, the rules and `color`. */
  position?: string | null;
}

export type Ending = "borne_off" | "dropped" | "resigned";

export type Crawford = "before" | "during" | "after";
