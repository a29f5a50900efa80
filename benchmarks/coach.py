"""How often the coach finds a reason, of which kinds, and how long it takes.

python benchmarks/coach.py plays.jsonl cubes.jsonl

Each file has one JSON object a line, with an `xgid`.
"""

import argparse
import json
import statistics
import time
from collections import Counter
from pathlib import Path

from barpoint import Game
from barpoint.coach import Kind, Reason, explain_cube, explain_play
from barpoint.engine import Engine, Limit
from barpoint.engine.warm_up import warm_up
from barpoint.formats import read_id


def explain(engine: Engine, game: Game, limit: Limit) -> tuple[tuple[Reason, ...], float]:
    """The reasons, and the CPU seconds that they add to the search."""
    if game.dice:
        ranked = engine.rank_plays(game, limit)
        start = time.process_time()
        reasons = explain_play(engine, game, ranked=ranked, limit=limit).reasons
    else:
        decision = engine.judge_cube(game, limit)
        start = time.process_time()
        reasons = explain_cube(engine, game, decision=decision).reasons
    return reasons, time.process_time() - start


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("files", nargs="+", type=Path)
    parser.add_argument("--every", type=int, default=1, help="take every n-th line")
    parser.add_argument("--plies", type=int, default=2)
    options = parser.parse_args()

    engine = Engine.load(threads=1)
    warm_up(engine)
    answers, milliseconds = [], []
    for path in options.files:
        for line in path.read_text().splitlines()[:: options.every]:
            game = read_id(json.loads(line)["xgid"])
            reasons, seconds = explain(engine, game, Limit(options.plies))
            answers.append([reason.kind for reason in reasons])
            milliseconds.append(1000 * seconds)

    def share(count: int) -> str:
        return f"{100 * count / len(answers):.1f}%"

    first = Counter(kinds[0] for kinds in answers)
    anywhere = Counter(kind for kinds in answers for kind in set(kinds))
    print(f"{'kind':<16}{'first':>7}{'anywhere':>10}")
    for kind, count in anywhere.most_common():
        print(f"{kind:<16}{share(first[kind]):>7}{share(count):>10}")
    explained = len(answers) - first[Kind.EQUITY]
    print(f"\n{len(answers)} answers, {len(anywhere)} kinds, network {engine.network_id}")
    print(f"with a reason other than equity: {share(explained)}")
    print(f"the same, not counting a lone 'close': {share(explained - first[Kind.CLOSE])}")
    print(
        f"added CPU time: median {statistics.median(milliseconds):.1f} ms, "
        f"99th percentile {statistics.quantiles(milliseconds, n=100)[-1]:.1f} ms, "
        f"longest {max(milliseconds):.1f} ms"
    )


if __name__ == "__main__":
    main()
