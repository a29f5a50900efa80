import { expect, test } from "vitest";
import { loadLanguage } from "../../lib/i18n";
import type { LinkView } from "../../wire/types";
import { describeLink } from "./words";

test("links with one title are told apart", async () => {
  await loadLanguage("en");
  const created = new Date(2026, 11, 30).getTime();
  const link = {
    token: "",
    subject: "",
    title: "",
    created,
    place: null,
    played_on: null,
    score: null,
  };
  const links: LinkView[] = [
    { ...link, kind: "collection" },
    { ...link, kind: "position", place: 3 },
    { ...link, kind: "review", played_on: "2026-03-01", score: [7, 0] },
  ];
  expect(links.map(describeLink)).toEqual([
    "Collection · Shared Dec 30, 2026",
    "Position 3 · Shared Dec 30, 2026",
    "Review · 7–0 · Mar 1, 2026 · Shared Dec 30, 2026",
  ]);
});
