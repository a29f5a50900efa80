import type { CubeChoice } from "../../wire/types";
import { t } from "./messages";

/** The match's command that makes each choice. */
export const CUBE_COMMANDS = {
  no_double: "roll",
  double: "double",
  take: "take",
  pass: "drop",
} as const;

/** The two choices of a player who has been doubled, or who may double. */
export const cubeChoices = (doubled: boolean) =>
  doubled ? (["take", "pass"] as const) : (["double", "no_double"] as const);

export const cubeChoiceName = (choice: CubeChoice) => t(`choice.${choice}`);
