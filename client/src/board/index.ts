export { counted, journeys } from "./arrows";
export { Board, type BoardProps } from "./Board";
export { type Cube, type Die, DieIcon, diceOf } from "./Dice";
export type { Refusal } from "./legal";
export type { Arrow, Highlight, LastPlay, Tone } from "./marks";
export * from "./position";
export type { Tap } from "./useGestures";
export { describeStep, type MoveEntry, type MoveTask, useMoveEntry } from "./useMoveEntry";
