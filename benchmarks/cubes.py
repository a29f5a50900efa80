"""Who is right where the engine's 2-ply cube disagrees most with a reference? Rollouts say.

python benchmarks/cubes.py cubes.jsonl --first 24
"""

import argparse
import json
from pathlib import Path

from _peer import cube_loss

from barpoint.engine import Engine, RolloutSettings
from barpoint.formats import read_id


def equities(decision):
    return {name: getattr(decision, name) for name in ("no_double", "double_take", "double_pass")}


def answer(case):
    take, drop = case["double_take"], case["double_pass"]
    return {"cube": {"double": min(take, drop) >= case["no_double"], "take": take <= drop}}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path, help="as for referee/score.py")
    parser.add_argument("--first", type=int, default=24)
    parser.add_argument("--games", type=int, default=324)
    options = parser.parse_args()
    engine, judged = Engine.load(), []
    for case in map(json.loads, options.file.read_text().splitlines()):
        ours = answer(equities(engine.judge_cube(read_id(case["xgid"]))))
        judged.append((cube_loss(case, ours), case, ours))
    judged.sort(key=lambda entry: -entry[0])
    settings, losses = RolloutSettings(options.games, stop_early=False, cube_plies=2), []
    for charged, case, ours in judged[: options.first]:
        rolled = equities(engine.roll_out_cube(read_id(case["xgid"]), settings).decision)
        losses.append((charged, cube_loss(rolled, ours), cube_loss(rolled, answer(case))))
        print(case["xgid"], *(f"{loss:.3f}" for loss in losses[-1]), flush=True)
    charged, ours, theirs = map(sum, zip(*losses, strict=True))
    print(
        f"The reference charges {charged:.2f} for these, of {sum(j[0] for j in judged):.2f} in all."
        f" By rollout the engine loses {ours:.2f} and the reference {theirs:.2f};"
        f" the engine is nearer in {sum(loss[1] < loss[2] for loss in losses)} of {len(losses)}."
    )


if __name__ == "__main__":
    main()
