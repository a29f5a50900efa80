import { ApiError } from "../../wire/api";
import type { Criteria, LeakView } from "../../wire/types";

/** A page's query: the server's own criteria as text, so that a search has an address. */
export type Query = Record<string, string>;

const NUMBERS = ["least_loss", "most_loss", "away", "opponent_away", "cube"];
const FLAGS = ["money", "crawford", "race"];
const TEXTS = [
  "whose",
  "kind",
  "cube_owner",
  "plan",
  "dice",
  "opponent",
  "since",
  "until",
  "order",
];

export function criteriaOf(query: Query): Criteria {
  const given = (names: string[], read: (text: string) => unknown) =>
    names.flatMap((name) => (query[name] ? [[name, read(query[name])]] : []));
  return Object.fromEntries([
    ...given(NUMBERS, Number),
    // Any other word goes to the server to be refused, and is not taken for a no.
    ...given(FLAGS, (text) => (text === "true" || text === "false" ? text === "true" : text)),
    ...given(TEXTS, String),
  ]);
}

export const pageOf = ({ page }: Query) => Math.max(Math.floor(Number(page)) || 1, 1);

/** The filters offer nothing that the server refuses, so the address has been edited or cut. */
export const isBadAddress = (error?: Error) => error instanceof ApiError && error.status === 400;

/** The search for the mistakes that a leak counts: those that lost `threshold` or more. */
export function mistakesOf(
  { topic, plan }: Pick<LeakView, "topic" | "plan">,
  query: Query,
  threshold: number,
): Query {
  const { opponent = "", since = "", until = "" } = query;
  return { kind: topic, plan: plan ?? "", least_loss: String(threshold), opponent, since, until };
}

export function withQuery(path: string, query: Query): string {
  const text = String(new URLSearchParams(Object.entries(query).filter(([, value]) => value)));
  return text ? `${path}?${text}` : path;
}
