"""Roll out one decision of a review. The games played so far are kept in the job's notes."""

import functools
import time

from barpoint.analysis import Decision, roll_out
from barpoint.evaluation import Evaluator, RolloutLog, RolloutSettings
from barpoint.services.jobs import kinds
from barpoint.services.jobs.kinds import Step, _looks
from barpoint.storage.jobs import Json
from barpoint.storage.reviews import ReviewRow

GAMES = 648
_GAMES_AT_A_TIME = 6


def _play(evaluator: Evaluator, _: ReviewRow, decision: Decision, notes: Json) -> Decision | Step:
    log = RolloutLog.from_json(notes["log"]) if notes else RolloutLog()
    games, deadline = notes.get("games", 0), time.monotonic() + kinds.SLICE_SECONDS
    while True:
        games = min(games + _GAMES_AT_A_TIME, GAMES)
        so_far = roll_out(evaluator, decision, RolloutSettings(games), log=log)
        if games == GAMES or so_far.rollout_games != games:  # or the answer is already clear
            return so_far
        if time.monotonic() >= deadline:
            return Step(games / GAMES, {"games": games, "log": log.to_json()})


prepare = functools.partial(_looks.prepare, _play)
keep = _looks.keep
