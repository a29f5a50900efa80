import { forNewcomers, stored } from "./stored";

export const THEMES = ["system", "light", "dark"] as const;
export const BOARD_STYLES = ["walnut", "baize", "harbour"] as const;
export const HOME_SIDES = ["left", "right"] as const;
export const SPEEDS = ["slow", "normal", "fast", "off"] as const;
export const TAP_MODES = ["move", "select"] as const;

export const settings = {
  theme: stored("theme", "system", THEMES),
  boardStyle: stored("boardStyle", "walnut", BOARD_STYLES),
  homeSide: stored("homeSide", "right", HOME_SIDES),
  speed: stored("speed", "normal", SPEEDS),
  tapMode: stored("tapMode", "move", TAP_MODES),
  numbers: stored<boolean>("numbers", true),
  pips: stored<boolean>("pips", true),
  sound: stored<boolean>("sound", true),
  autoRoll: stored<boolean>("autoRoll", false),
  autoForced: stored<boolean>("autoForced", false),
  autoRace: stored<boolean>("autoRace", false),
  tutor: stored<boolean>("tutor", false),
  plain: forNewcomers("plain"),
  turnBoard: stored<boolean>("turnBoard", false),
};

const STEP_MS = { slow: 520, normal: 300, fast: 160, off: 0 };

/** How long one checker's step takes: the beat that paces the opponent's turn. */
export function beat(): number {
  return STEP_MS[settings.speed.peek()];
}

/** The same for motion on screen, which is none when the system asks for reduced motion. */
export function motion(): number {
  return matchMedia("(prefers-reduced-motion: reduce)").matches ? 0 : beat();
}
