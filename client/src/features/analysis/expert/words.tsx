import { formatNumber } from "../../../lib/i18n";
import { Choice } from "../../../ui";
import type { CubeAction, ExaminationListing, GameView, Judge, Verdict } from "../../../wire/types";
import { t } from "./messages";
import { isTooClose, omitsFavourite } from "./standing";

const CUBE_LINES = ["no_double", "double_take", "double_pass"] as const;

type Decision = Pick<Verdict, "action" | "beaver"> & { lines: { name: string }[] };

/** A play's notation, or one of the cube's three lines in words. */
export function nameOf(name: string, beaver = false): string {
  if (beaver && name === "double_take") return t("line.double_beaver");
  const line = CUBE_LINES.find((each) => each === name);
  return line ? t(`line.${line}`) : name || t("line.none");
}

export function answerTo(action: CubeAction, beaver: boolean) {
  if (beaver) return "beaver";
  return action === "double_pass" || action === "too_good" ? "pass" : "take";
}

export function bestOf({ action, beaver, lines }: Decision, game: GameView): string {
  if (game.dice) return nameOf(lines[0]?.name ?? "");
  if (!action) return t("noCube");
  if (game.phase === "doubled") return t(`answer.${answerTo(action, beaver)}`);
  return t(`action.${beaver && action === "no_double" ? "beaver" : action}`);
}

/** Claims no more than `verdict` shows. `usual` is that of the search at the usual depth. */
export function headingOf(verdict: Verdict, usual: Verdict | undefined, game: GameView): string {
  const best = bestOf(verdict, game);
  if (!game.dice && !verdict.action) return best;
  if (omitsFavourite(verdict, usual)) return t("heading.some", { best });
  return t(isTooClose(verdict, game.phase === "doubled") ? "heading.close" : "heading", { best });
}

export const depthOf = (plies: number, judge: Judge = "default") =>
  t(judge === "large" ? "plies.large" : "plies", { n: plies });

export function methodOf(question: ExaminationListing["question"]): string {
  if (question.type === "search") return depthOf(question.plies, question.judge);
  if (question.type !== "rollout") return t(`${question.type}.title`);
  const { games, plies, judge, cube_plies, truncate, seed } = question;
  const terms = { games: formatNumber(games), plays: depthOf(plies, judge), seed };
  const method = t("rollout.method", { ...terms, cubes: depthOf(cube_plies) });
  return truncate ? t("rollout.truncated", { method, count: truncate }) : method;
}

interface DepthProps {
  label?: string;
  most: number;
  value: number;
  onChange: (plies: number) => void;
}

export function DepthChoice({ label = t("depth"), most, ...rest }: DepthProps) {
  const options = Array.from({ length: most + 1 }, (_, n) => ({ value: n, label: depthOf(n) }));
  return <Choice label={label} options={options} {...rest} />;
}
