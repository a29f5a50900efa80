"""The coach's word on a wrong try that the lesson did not foresee."""

from barpoint import coach
from barpoint.coach.reasons import CLOSE
from barpoint.course.steps import PlayStep
from barpoint.evaluation import Evaluator, Limit
from barpoint.rules import Play


def compare_with_answer(
    engine: Evaluator, step: PlayStep, tried: Play, language: str
) -> tuple[bool, str]:
    """Whether the try is about as good as the lesson's answer, and if not, its fault in markup."""
    answer = step.right_plays[0]
    ranked = engine.rank_plays(step.game, Limit(), include=[answer, tried])
    # Among near equals the engine may prefer another play, but the lesson speaks of its own.
    ranked = sorted(ranked, key=lambda each: each.play != answer)
    advice = coach.explain_play(engine, step.game, tried, ranked=ranked, language=language)
    if advice.loss < CLOSE:
        return True, ""
    spans = advice.fault.spans if advice.fault else ()
    return False, "".join(f"[{s.text}]({s.term})" if s.term else s.text for s in spans)
