import type { ComponentType } from "preact";
import type { Arrow, Highlight, MoveEntry } from "../../board";
import type { Connection } from "../../wire/connection";
import type { MatchAction, MatchView, Presence, Said, Side } from "../../wire/types";

export interface Marks {
  arrows?: readonly Arrow[];
  highlights?: readonly Highlight[];
  /** Shows the position before the steps entered so far, so that the marks make sense. */
  fromStart?: boolean;
}

/** What the play screen tells the features that add to it. */
export interface PlayContext {
  /** As shown, which trails the server while the opponent's turn is being animated. */
  view: MatchView;
  /** The steps entered so far, and ways to change them. */
  entry: MoveEntry;
  connection: Connection;
  presence: Presence | null;
  said: Said | null;
  /** Sends an action at once, without asking any `beforeAction`. `color` is who gives up. */
  act: (action: MatchAction, color?: Side) => void;
  /** Draws on the board until the next call, the next step or the next state. */
  mark: (marks: Marks | null) => void;
}

type Slot<Extra = unknown> = ComponentType<PlayContext & Extra>;

/** The default export of a feature's `play.tsx`. Each part may draw nothing. */
export interface PlayExtension {
  /** Drawn instead of the board while an online match has not begun, or never did. */
  Lobby?: Slot;
  /** One compact button in the row of tools beside the play buttons. */
  Tool?: Slot;
  /** Never covers the board: below it on an upright phone, where it shrinks to make room. */
  Panel?: Slot;
  /** Inside each player's strip. */
  Seat?: Slot<{ side: Side }>;
  /** Plain `button` and `a` elements, each with an icon, for the game's menu. */
  MenuItems?: Slot<{ close: () => void }>;
  /** Buttons on the card that ends a game or a match (`view.result` is set for a match). */
  Ending?: Slot;
  /** Asked before a player's action is sent. False holds it back and leaves the steps standing. */
  beforeAction?: (action: MatchAction, context: PlayContext) => boolean | Promise<boolean>;
}
