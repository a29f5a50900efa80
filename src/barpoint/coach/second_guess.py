"""Another play at a decision that a review has judged."""

from dataclasses import replace

from barpoint.analysis import Decision
from barpoint.evaluation import Evaluator, Limit, Option
from barpoint.rules import Play


def as_if_played(engine: Evaluator, decision: Decision, play: Play) -> Decision:
    """The review's figures stand. A play that it did not keep is placed by a search of both."""
    for option in decision.options:
        if option.action == play:
            return replace(decision, made=option)
    best = decision.best
    assert isinstance(best.action, Play)
    ranked = engine.rank_plays(
        decision.game, Limit(judge=decision.judge), include=[best.action, play]
    )
    fresh = {each.play: Option.of(each) for each in ranked}
    loss = fresh[play].loss_against(fresh[best.action])
    tried = replace(fresh[play], equity=best.equity - loss)
    options = sorted((*decision.options, tried), key=lambda option: -option.equity)
    return replace(decision, options=tuple(options), made=tried)
