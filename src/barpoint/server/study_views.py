"""Found and kept positions in the shapes that pages draw, and a search as a service takes it."""

from dataclasses import replace

from barpoint.coach import Plan
from barpoint.evaluation import Label
from barpoint.rules import Game, Play
from barpoint.server.protocol.advice import Choice
from barpoint.server.protocol.study import (
    Criteria,
    FoundDecision,
    KeptPosition,
    LeakView,
    Positions,
    ReviewVerdict,
)
from barpoint.server.views import game_view, step_views
from barpoint.services.collections import Shown
from barpoint.services.leaks import Leak
from barpoint.services.players import PlayerId
from barpoint.services.search import Filters, Found, Order, Scope, Topic, dice_code

_CUBE_TOPICS = [topic for topic in Topic if topic is not Topic.PLAY]
_NOT_AS_GIVEN = {"whose", "opponent", "since", "until", "dice", "order", "skip", "limit"}


def search_for(player: PlayerId, asked: Criteria) -> tuple[Scope, Filters, Order]:
    filters = Filters(**asked.model_dump(exclude=_NOT_AS_GIVEN))
    if roll := asked.dice:
        filters = replace(
            filters,
            dice="doubles" if roll == "doubles" else dice_code(int(max(roll)), int(min(roll))),
        )
    return (
        Scope(player, asked.whose, asked.opponent, asked.since, asked.until),
        filters,
        asked.order,
    )


def found_view(found: Found) -> FoundDecision:
    hit, game = found
    return FoundDecision(
        review=hit.review_id,
        at=(hit.game, hit.event),
        game=game_view(game),
        name=hit.name,
        opponent=hit.opponent,
        day=hit.day,
        topic=Topic(hit.topic),
        plan=Plan(hit.plan),
        verdict=_verdict(game, hit.made, hit.best, hit.loss, hit.too_good),
    )


def leak_view(leak: Leak) -> LeakView:
    is_cube = leak.heading in _CUBE_TOPICS
    return LeakView(
        topic=Topic(leak.heading) if is_cube else Topic.PLAY,
        plan=None if is_cube else Plan(leak.heading),
        matches=leak.sums.matches,
        decisions=leak.sums.decisions,
        mistakes=leak.sums.mistakes,
        equity_lost=leak.sums.loss,
        pr=leak.pr,
        margin=leak.margin,
        trend=leak.trend,
        halves=leak.halves,
    )


def kept_view(shown: Shown) -> KeptPosition:
    kept, game, withheld = shown
    verdict = None
    if kept.made is not None and kept.best is not None and kept.loss is not None:
        verdict = _verdict(game, kept.made, kept.best, kept.loss, kept.too_good)
    return KeptPosition(
        id=kept.id,
        game=game_view(game),
        note=kept.note,
        tags=kept.tags.split(),
        verdict=verdict,
        withheld=withheld,
    )


def positions_view(name: str | None, positions: list[Shown]) -> Positions:
    return Positions(name=name, positions=list(map(kept_view, positions)))


def _verdict(game: Game, made: str, best: str, loss: float, too_good: bool) -> ReviewVerdict:
    def choice(name: str) -> Choice:
        steps = step_views(Play.parse(name, game.position, game.dice)) if game.dice else []
        return Choice(name=name, steps=steps)

    return ReviewVerdict(
        made=choice(made), best=choice(best), loss=loss, label=Label.of(loss), too_good=too_good
    )
