// Written by tools/generate_types.py from barpoint.server.routes.analysis. Do not edit.
import type { BoardView, CubeView, GameView, LegalSteps, Side, Tally } from "../protocol";

export interface Setup {
  board: BoardView;
  turn: Side;
  dice: [number, number] | null;
  /** The player on roll has doubled, and the other must answer. */
  doubled: boolean;
  cube: CubeView;
  length: number | null;
  score: Tally;
  crawford: boolean;
  jacoby: boolean;
  beavers: boolean;
}

export interface PositionView {
  game: GameView;
  legal: LegalSteps | null;
  xgid: string;
  gnu_id: string;
}
