"""The coach's advice and a review's options, in the shapes that pages draw."""

from typing import TYPE_CHECKING, Literal

from barpoint import coach
from barpoint.coach import Kind, Reason
from barpoint.evaluation import Chances, CubeChoice, Label, Option, RankedPlay, best_cube_choice
from barpoint.formats import xgid
from barpoint.rules import Game, Play
from barpoint.server.protocol.advice import (
    Candidate,
    Choice,
    CubeAnswer,
    Outcome,
    PlayAnswer,
    PlayedOut,
    ReasonView,
    Scene,
)
from barpoint.server.views import board_view, rule_set, step_views
from barpoint.services.coaching import Advice, Shown

if TYPE_CHECKING:
    from barpoint.coach import CubeAdvice, PlayAdvice

_PLAYS_SHOWN = 8
_ABOUT_SHOTS = {Kind.SHOTS, Kind.SAFE, Kind.BOLD, Kind.NO_HIT, Kind.PAY_NOW, Kind.AIM}
_AS_BEST: dict[CubeChoice, Literal["roll", "double", "take", "drop"]] = {
    CubeChoice.NO_DOUBLE: "roll",
    CubeChoice.DOUBLE: "double",
    CubeChoice.TAKE: "take",
    CubeChoice.PASS: "drop",
    CubeChoice.BEAVER: "take",
    CubeChoice.RACCOON: "take",
}


def choice_view(option: Option) -> Choice:
    action = option.action
    return Choice(name=option.name, steps=step_views(action) if isinstance(action, Play) else [])


def candidate(option: Option, best: Option, made: Option | None) -> Candidate:
    chances = _outcome(Chances(*option.chances))
    return Candidate(
        **dict(choice_view(option)),
        equity=option.equity,
        loss=option.loss_against(best),
        label=Label.of(option.loss_against(best)),
        chances=chances,
        plies=option.plies,
        standard_error=option.standard_error,
        made=made is not None and option.action == made.action,
        notation=option.name,
        **dict(chances),
    )


def answer(advice: Advice) -> PlayAnswer | CubeAnswer:
    if isinstance(advice.given, coach.PlayAdvice):
        return play_answer(advice.game, advice.given)
    return cube_answer(advice.game, advice.given, advice.choice)


def play_answer(game: Game, advice: "PlayAdvice") -> PlayAnswer:
    best, made = Option.of(advice.best), Option.of(advice.played) if advice.played else None

    def view(ranked: RankedPlay) -> Candidate:
        return candidate(Option.of(ranked), best, made)

    plays = _compared(advice)
    return PlayAnswer(
        reasons=[_reason_view(reason, game, plays) for reason in advice.reasons],
        best=view(advice.best),
        rival=view(advice.rival) if advice.rival else None,
        played=view(advice.played) if advice.played else None,
        # The tutor names the fault but not the answer.
        fault=_reason_view(advice.fault, game, plays[1:]) if advice.fault else None,
        idea=_reason_view(advice.idea, game, plays[:1]) if advice.idea else None,
        plan=_reason_view(advice.plan, game, plays) if advice.plan else None,
        candidates=[
            view(ranked)
            for place, ranked in enumerate(advice.ranked)
            if place < _PLAYS_SHOWN or ranked is advice.rival
        ],
    )


def cube_answer(game: Game, advice: "CubeAdvice", choice: CubeChoice | None = None) -> CubeAnswer:
    assert game.actor
    decision, answering = advice.decision, bool(game.cube_offers)
    sign, choice = -1 if answering else 1, choice or best_cube_choice(game, decision)
    return CubeAnswer(
        reasons=[_reason_view(reason, game, []) for reason in advice.reasons],
        plan=_reason_view(advice.plan, game, []) if advice.plan else None,
        answering=answering,
        available=decision.available,
        choice=choice,
        best=_AS_BEST[choice],
        action=decision.action,
        no_double=sign * decision.no_double,
        double_take=sign * decision.double_take,
        double_pass=sign * decision.double_pass,
        chances=_outcome(decision.evaluation.pov(game.actor).chances),
    )


def told(advice: Advice) -> list[ReasonView]:
    """The whole answer as one list, in the order of reading."""
    given = advice.given
    plays = _compared(given) if isinstance(given, coach.PlayAdvice) else []
    return [_reason_view(reason, advice.game, plays) for reason in given.told]


def played_out_view(shown: Shown) -> PlayedOut:
    return PlayedOut(
        after=str(shown.after) if shown.after else None,
        board=board_view(shown.game),
        roller=shown.roller,
        steps=step_views(shown.play),
        notation=str(shown.play),
    )


def _compared(advice: "PlayAdvice") -> list[str]:
    return [str(each.play) for each in (advice.best, advice.rival) if each]


def _reason_view(reason: Reason, game: Game, plays: list[str]) -> ReasonView:
    scene = None
    if reason.rolls:
        rules = rule_set(game.rules)
        scene = Scene(
            position=xgid(game),
            rules=rules,
            plays=plays,
            own_rolls=reason.own_rolls,
            hitting=reason.kind in _ABOUT_SHOTS,
        )
    return ReasonView(
        kind=reason.kind,
        text=reason.text,
        spans=list(reason.spans),
        points=list(reason.points),
        rolls=[(roll.high, roll.low) for roll in reason.rolls],
        drawback=reason.drawback,
        plan=reason.plan,
        scene=scene,
    )


def _outcome(chances: Chances) -> Outcome:
    return Outcome(win=chances.win, win_gammon=chances.win_gammon, lose_gammon=chances.lose_gammon)
