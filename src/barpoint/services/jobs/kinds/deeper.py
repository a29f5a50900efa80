"""Search one decision of a review a ply deeper, with the large judge. It is one long slice."""

import functools

from barpoint.analysis import Decision
from barpoint.analysis.judging import deepen
from barpoint.evaluation import Evaluator
from barpoint.services.jobs.kinds import _looks
from barpoint.storage.jobs import Json
from barpoint.storage.reviews import ReviewRow


def _search(evaluator: Evaluator, review: ReviewRow, decision: Decision, _: Json) -> Decision:
    return deepen(evaluator, decision, review.plies)


prepare = functools.partial(_looks.prepare, _search)
keep = _looks.keep
