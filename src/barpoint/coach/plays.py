"""Why the best play is better than another."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from barpoint import Game, Play
from barpoint.coach.board import Board
from barpoint.coach.comparison import Comparison, introduced
from barpoint.coach.gap import Gap
from barpoint.coach.outlook import Outlook
from barpoint.coach.overview import overview
from barpoint.coach.plans import Plan
from barpoint.coach.purpose import purpose
from barpoint.coach.reasons import CLOSE, RIVAL_PLIES, Kind, Reason, spans_of
from barpoint.coach.temptation import most_tempting
from barpoint.coach.words import listed
from barpoint.evaluation import Evaluator, Limit, RankedPlay, reaches
from barpoint.i18n import SOURCE_LANGUAGE, Message
from barpoint.rules import PartialPlay

MOST_EQUALS = 3


@dataclass(frozen=True)
class PlayAdvice:
    """All plays, best first, and why the best beats `rival` (None if there is no other play).

    `played` is the play that was asked about. If it is not the best, it is the rival, and `fault`
    says what is wrong with it without naming the best play. Otherwise `idea` introduces the reasons
    with a hit, a point or the like that matters most, but which the rival has too. `plan` says what
    kind of game it is.
    """

    ranked: tuple[RankedPlay, ...]
    rival: RankedPlay | None
    reasons: tuple[Reason, ...]
    played: RankedPlay | None = None
    fault: Reason | None = None
    idea: Reason | None = None
    plan: Reason | None = None

    @property
    def told(self) -> tuple[Reason, ...]:
        """The whole answer, in the order of reading."""
        return tuple(filter(None, (self.plan, self.idea, *self.reasons)))

    @property
    def best(self) -> RankedPlay:
        return self.ranked[0]

    @property
    def loss(self) -> float:
        """The equity that the rival gives up."""
        return _loss(self.best, self.rival or self.best)


def explain_play(
    engine: Evaluator,
    game: Game,
    played: Play | PartialPlay | None = None,
    *,
    against: Play | None = None,
    ranked: Sequence[RankedPlay] | None = None,
    limit: Limit | None = None,
    language: str = SOURCE_LANGUAGE,
) -> PlayAdvice:
    """Contrast the best play with `played`, or failing that with the most tempting other play.

    A play that is only begun is taken to be finished in the best way. `against` stands in for the
    most tempting play. `ranked` saves a search, if you already have `engine.rank_plays`.
    """
    limit = limit or Limit()
    meant = _completions(played) if played else set()
    if meant:
        game.play(next(iter(meant)))  # Refuses a play of another position or roll.
    if ranked is None:
        ranked = engine.rank_plays(game, limit, include=meant if len(meant) == 1 else ())
    best = ranked[0]
    made = next((candidate for candidate in ranked if candidate.play in meant), None)
    if len(ranked) == 1:
        return PlayAdvice((best,), None, (_forced(best.play, language),), made)
    named = next((other for other in ranked[1:] if other.play == against), None)
    rival = made if made and made is not best else named or most_tempting(game, ranked)
    is_yours = rival is made and len(meant) == 1
    if rival.plies < (plies := min(best.plies, RIVAL_PLIES)):
        rival = _deepened(engine, game, rival, limit, plies)
        if _loss(rival, best) and plies < best.plies:
            rival = _deepened(engine, game, rival, limit, best.plies)
        ranked = [rival if other.play == rival.play else other for other in ranked]
        ranked.sort(key=lambda each: -each.evaluation.equity)
        if ranked[0] is not best:
            return explain_play(
                engine, game, played, against=against, ranked=ranked, limit=limit, language=language
            )
        made = rival if made and made is not best else made
    advice = PlayAdvice(tuple(ranked), rival, (), made)
    name = Message("your play") if is_yours else None
    return _explained(engine, game, advice, name, language)


def _explained(
    engine: Evaluator, game: Game, advice: PlayAdvice, name: Message | None, language: str
) -> PlayAdvice:
    """The advice with its words. The rival is called `name`, or else by its notation."""
    best, rival = Outlook(engine, game, advice.best), advice.rival
    assert rival
    if best.play.result.is_over:
        won = Message("The best play bears off your last checker and wins the game.")
        fault = Reason(Kind.BEAR_OFF, spans_of([won], language))
        return replace(advice, reasons=(fault,), fault=fault if rival is advice.played else None)
    comparison = None
    if reaches(advice.loss, CLOSE):
        gap = Gap(engine, best, Outlook(engine, game, rival), advice.loss)
        comparison = Comparison(gap, name, language)
    moved = 0 if best.hits else best.before.pips - best.board.pips
    plan = Plan.MIDDLE_GAME if best.ends_plan else best.plan
    advice = replace(advice, plan=overview(game, plan, best.chances, language, moved))
    if rival is advice.played and comparison:
        return replace(advice, reasons=comparison.reasons(), fault=comparison.fault())
    if rival is advice.played:
        as_good = Message("That is about as good as the best play.")
        fault = Reason(Kind.CLOSE, spans_of([as_good], language))
        return replace(advice, reasons=(_equal(advice, name, language),), fault=fault)
    deeds = list(purpose(engine, best, advice.ranked))
    if comparison:
        idea, reasons = comparison.with_purpose(deeds)
        return replace(advice, idea=idea, reasons=reasons)
    # Of equal plays, only what they share can be told.
    equal = Board.of(rival.play.result).other
    shared = [(deed, foil) for deed, foil in deeds if deed.is_done(equal)]
    for deed, foil in shared[:1]:
        idea = introduced(str(best.play), shared[:1], deed.why(foil), language)
        advice = replace(advice, idea=idea)
    return replace(advice, reasons=(_equal(advice, name, language),))


def _equal(advice: PlayAdvice, name: Message | None, language: str) -> Reason:
    best, rival = advice.best, advice.rival
    assert rival
    others = [each for each in advice.ranked[1:MOST_EQUALS] if _is_as_good(best, each)]
    if rival is advice.played or rival not in others:
        others = [rival]
    names = [str(best.play), *(name or str(each.play) for each in others)]
    sentence = Message("These plays are about equal: {plays}.", plays=listed(names))
    return Reason(Kind.CLOSE, spans_of([sentence], language))


def _is_as_good(best: RankedPlay, other: RankedPlay) -> bool:
    return other.plies >= min(best.plies, RIVAL_PLIES) and not reaches(_loss(best, other), CLOSE)


def _deepened(
    engine: Evaluator, game: Game, ranked: RankedPlay, limit: Limit, plies: int
) -> RankedPlay:
    after = engine.evaluate(game.play(ranked.play), replace(limit, plies=plies, seconds=None))
    return RankedPlay(ranked.play, after.pov(game.turn), plies, limit.judge)


def _completions(played: Play | PartialPlay) -> set[Play]:
    if isinstance(played, Play):
        return {played}
    plays: set[Play] = set()
    partials = [played]
    while partials:
        plays |= {partial.finish() for partial in partials if partial.is_complete}
        longer = [each.step(step.source, step.die) for each in partials for step in each.next_steps]
        partials = list({(each.board, each.dice_left): each for each in longer}.values())
    return plays


def _loss(best: RankedPlay, other: RankedPlay) -> float:
    return max(best.evaluation.equity - other.evaluation.equity, 0.0)


def _forced(play: Play, language: str) -> Reason:
    if play.steps:
        sentence = Message("This is your only legal play.")
    else:
        sentence = Message("You have no legal play: every move is blocked.")
    return Reason(Kind.FORCED, spans_of([sentence], language))
