"""Roll out one decision of a review."""

import functools

from barpoint.analysis import Decision, roll_out
from barpoint.evaluation import Evaluator, RolloutSettings
from barpoint.services.jobs.kinds import Step, _looks
from barpoint.storage.jobs import Json
from barpoint.storage.reviews import ReviewRow

GAMES = 648


def _play_on(
    evaluator: Evaluator, _: ReviewRow, decision: Decision, notes: Json
) -> Decision | Step:
    return roll_out(evaluator, decision, RolloutSettings(GAMES))


prepare = functools.partial(_looks.prepare, _play_on)
keep = _looks.keep
