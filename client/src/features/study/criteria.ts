import type { Criteria } from "../../wire/types";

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
    ...given(FLAGS, (text) => text === "true"),
    ...given(TEXTS, String),
  ]);
}

export function withQuery(path: string, query: Query): string {
  const text = String(new URLSearchParams(Object.entries(query).filter(([, value]) => value)));
  return text ? `${path}?${text}` : path;
}
