"""Draw a sample of decisions on which a reader can grade the coach.

python benchmarks/coach_grading.py plays.jsonl cubes.jsonl --seed 1 --out round1 [--skip round0]

Each file has one JSON object a line, with an `xgid`. The reader writes down the main point of each
decision in `questions.txt`, and only then opens `answers.txt`.
"""

import argparse
import json
import random
import re
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from barpoint import Game
from barpoint.coach import explain_cube, explain_play
from barpoint.engine import Engine
from barpoint.evaluation import ERROR, Chances, best_cube_choice, cube_options, reaches
from barpoint.formats import draw, read_id, xgid

PLAYS_LISTED = 5
LEGEND = """\
The player who is advised ("you") is named in each question. The player on roll is at the bottom of
the board, whose points carry that player's numbers. The lists below the board, and the coach, use
the advised player's numbers for both sides. Chances are the advised player's: wins, gammons won
and gammons lost, in percent.
"""


def chances(of: Chances) -> str:
    return f"win {of.win:5.1%}  gammon {of.win_gammon:5.1%}  lose gammon {of.lose_gammon:5.1%}"


def setting(game: Game) -> str:
    """The board, and the checkers once more as lists."""
    you = game.actor or game.turn
    position = game.position_for(you)

    def side(counts: tuple[int, ...], numbers: range) -> str:
        names = ["off", *map(str, numbers), "bar"]
        held = [f"{name}:{count}" for name, count in zip(names, counts, strict=True) if count]
        return " ".join(reversed(held))

    lines = [draw(game), f"You are {you.name.title()}."]
    if game.length:
        yours, theirs = (game.length - game.score[color] for color in (you, you.opponent))
        lines.append(f"You are {yours}-away, they are {theirs}-away.")
    lines.append(f"Yours ({position.pips[0]} pips):  {side(position.mover, range(1, 25))}")
    lines.append(f"Theirs ({position.pips[1]} pips): {side(position.opponent, range(24, 0, -1))}")
    return "\n".join(lines)


def about_play(engine: Engine, game: Game) -> tuple[str, str] | None:
    """The engine's numbers and the coach's answer, if the best two plays differ enough."""
    listed = [each.play for each in engine.rank_plays(game)[:PLAYS_LISTED]]
    advice = explain_play(engine, game, ranked=engine.rank_plays(game, include=listed))
    best, *others = (each.evaluation.equity for each in advice.ranked)
    if not others or not reaches(best - others[0], ERROR):
        return None
    rows = [
        f"{each.play!s:<26}{each.evaluation.equity:+.3f} ({each.evaluation.equity - best:+.3f})  "
        + chances(each.evaluation.chances)
        for each in advice.ranked[:PLAYS_LISTED]
    ]
    return "\n".join(rows), "\n".join(reason.text for reason in advice.told)


def about_cube(engine: Engine, game: Game) -> tuple[str, str] | None:
    """The same, if the cube is live."""
    advice = explain_cube(engine, game)
    decision = advice.decision
    if not decision.available:
        return None
    rows = [f"{option.name:<12}{option.equity:+.3f}" for option in cube_options(game, decision)]
    rows += [
        f"For the doubler: no double {decision.no_double:+.3f}, double and take "
        f"{decision.double_take:+.3f}, double and pass {decision.double_pass:+.3f}",
        chances(decision.evaluation.pov(game.actor or game.turn).chances),
        f"Best: {best_cube_choice(game, decision)}",
    ]
    return "\n".join(rows), "\n".join(reason.text for reason in advice.told)


def sample(engine: Engine, ids: list[str], seed: int) -> Iterator[tuple[str, str]]:
    """Questions with their answers. Half of the right doubles are put to the taker."""
    chance = random.Random(seed)
    for position in chance.sample(ids, len(ids)):
        game = read_id(position)
        if game.may_double and engine.judge_cube(game).double and chance.random() < 0.5:
            game = game.double()
        if found := (about_play if game.dice else about_cube)(engine, game):
            yield f"{position}\n{setting(game)}\n{found[0]}", found[1]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("files", nargs="+", type=Path)
    parser.add_argument("--out", type=Path, required=True, help="the folder for the two sheets")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--count", type=int, default=100)
    parser.add_argument("--skip", type=Path, nargs="*", default=[], help="earlier rounds' folders")
    options = parser.parse_args()

    asked = "".join((folder / "questions.txt").read_text("utf-8") for folder in options.skip)
    lines = [line for path in options.files for line in path.read_text("utf-8").splitlines()]
    ids = {xgid(read_id(json.loads(line)["xgid"])) for line in lines}
    fresh = sorted(ids - set(re.findall(r"XGID=\S+", asked)))
    drawn = list(islice(sample(Engine.load(threads=1), fresh, options.seed), options.count))
    options.out.mkdir(parents=True, exist_ok=True)
    for column, (name, heading) in enumerate([("questions.txt", [LEGEND]), ("answers.txt", [])]):
        items = [f"=== {number}\n{each[column]}\n" for number, each in enumerate(drawn, 1)]
        (options.out / name).write_text("\n".join(heading + items), "utf-8")


if __name__ == "__main__":
    main()
