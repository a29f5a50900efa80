import { afterEach, expect, test, vi } from "vitest";
import { remember } from "../../lib/stored";
import type { Draft, DraftQuestion, DraftSight } from "../../wire/types";
import { deskFor, MOST_TURNS } from "./desk";
import { loadWork, saveWork } from "./drafts";
import type { Input } from "./keys";
import { Typist } from "./typist";

const BLANK = { version: 1, games: [] } as unknown as Draft;

/** Turns alternate, a pass ends the game, each roll has three plays, and "bad" does not fit. */
async function look({ draft: { games }, ...asked }: DraftQuestion): Promise<DraftSight> {
  const isOver = games.at(-1)?.at(-1)?.deed === "pass" || !games.length;
  const game = Math.min(asked.game, games.length - (isOver ? 0 : 1));
  const turns = games[game] ?? [];
  const turn = game === asked.game ? Math.min(asked.turn, turns.length) : turns.length;
  const last = turns[turn - 1];
  const plays = asked.dice && last?.deed !== "pass" ? ["best", "second", "third"] : [];
  const phase = asked.dice ? "play" : last?.deed === "double" ? "doubled" : "roll";
  return {
    ...{ game, turn },
    board: { phase, actor: asked.by ?? (last?.by === "white" ? "black" : "white"), rules: {} },
    plays: plays.map((notation) => ({ notation })),
    written: plays.includes(asked.play ?? "") ? plays.indexOf(asked.play ?? "") : null,
    faults: games.flatMap((turns, game) =>
      turns.flatMap(({ play, stands }, turn): object[] => {
        if (turns[turn - 1]?.deed === "pass") return [{ game, turn, fault: "game_over" }];
        return play === "bad" && !stands ? [{ game, turn, fault: "illegal" }] : [];
      }),
    ),
  } as DraftSight;
}

const NAMES: Record<string, string> = {
  "\n": "Enter",
  "<": "ArrowLeft",
  v: "ArrowDown",
  "~": "Backspace",
};
const keys = (text: string): Input[] => [...text].map((key) => NAMES[key] ?? key);
const start = (ask = look, draft = BLANK) => new Typist({ desk: deskFor(draft), queue: [] }, ask);

const sheet = (typist: Typist) =>
  typist.work.value.desk.draft.games
    .map((turns) =>
      turns.map(({ by, deed, dice, play, resigns, stands }) => {
        const what = dice ? dice.join("") + play : (resigns ?? deed);
        return `${by[0]}:${what}${stands ? "!" : ""}`;
      }),
    )
    .map((turns) => turns.join(" "))
    .join(" | ");

afterEach(() => void vi.useRealTimers());

test.each([
  ["the next dice accept the best play", "314265\n", "w:31best b:42best w:65best"],
  ["a letter or the arrows pick another", "31s42vv65a", "w:31second b:42third w:65best"],
  ["a play can be typed", "31 8/5 6/6~5\n", "w:318/5 6/5"],
  ["a pass leads to the next game", "31dp42\n", "w:31best b:double w:pass | w:42best"],
  ["dice after a double imply the take", "31d42\n", "w:31best b:double w:take b:42best"],
  ["either player may resign", "31rr2", "w:31best w:gammon"],
  ["an illegal play may stand", "31 bad!\n42 bad\n!", "w:31bad! b:42bad!"],
  ["Backspace reopens the last turn", "31\n~~2s", "w:32second"],
  ["a correction keeps the rest", "314265<<s11\n", "w:31best b:42second w:65best b:11best"],
  ["new dice keep a play that still fits", "31s42<<52\n", "w:52second b:42best"],
  ["a correction leads to the next mark", "3142\n65 bad\n<<<sf", "w:31second b:42best w:65third"],
  [
    "turns are inserted until Enter",
    "3142<+1122\n\n66\n",
    "w:31best b:11best w:22best b:42best w:66best",
  ],
  ["a missed double replaces no roll", "3142<dt", "w:31best b:double w:take b:42best"],
  ["a deletion can be undone", "314265<<-u", "w:31best b:42best w:65best"],
  ["players can be swapped", "314265<<-x", "w:31best b:65best"],
  ["a take that was a pass splits the game", "31dt42<<p\n", "w:31best b:double w:pass | b:42best"],
])("%s", async (_, typed, expected) => {
  const typist = start();
  await Promise.all(keys(typed).map((key) => typist.send(key)));
  expect(sheet(typist)).toBe(expected);
});

test("keys outlast a lost connection and a reload", async () => {
  vi.useFakeTimers();
  let isDown = true;
  const flaky = (asked: DraftQuestion) =>
    isDown ? Promise.reject({ code: "offline" }) : look(asked);
  const first = start(flaky);
  first.send(...keys("3142s"));
  await vi.advanceTimersByTimeAsync(5000);
  saveWork("one", first.work.value);
  first.stop();

  const second = new Typist(loadWork("one") ?? first.work.value, flaky);
  second.send(...keys("65\n"));
  await vi.advanceTimersByTimeAsync(5000);
  isDown = false;
  await vi.advanceTimersByTimeAsync(5000);
  expect(sheet(second)).toBe("w:31best b:42second w:65best");
  expect(second.error.value).toBeNull();
});

test("a draft of another version is not opened", () => {
  remember("transcript.two", { desk: { draft: { version: 2 } } });
  expect(loadWork("two")).toBeNull();
});

test("a full draft takes no more turns", async () => {
  const games = [Array(MOST_TURNS).fill({ by: "white", deed: "double" })];
  const typist = start(look, { ...BLANK, games });
  await typist.send(...keys("31\nt"));
  expect(typist.work.value.desk.draft.games).toEqual(games);
});
