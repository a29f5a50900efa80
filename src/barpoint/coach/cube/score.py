"""What the rules, the score and the cube's owner change, whatever the checkers do."""

from barpoint import Crawford, Game
from barpoint.coach.cube.case import EVEN, USUAL_TAKE_POINT, CubeCase, Note, margin_of
from barpoint.coach.cube.verdict import MANY_GAMMONS
from barpoint.coach.reasons import CLOSE, Kind
from barpoint.coach.words import percent
from barpoint.evaluation import CubeAction
from barpoint.i18n import Message, Plural

# The score is worth a reason when it moves a choice's worth this far, and the choice is in doubt.
SCORE_MATTERS = 0.1
IN_DOUBT = 0.15
MOVED_TAKE_POINT = 0.06
STRONG = 0.65


def settled_by_rule(case: CubeCase) -> Note | None:
    game = case.game
    if not game.may_double:
        return Note.of(Kind.DEAD_CUBE, _why_no_cube(game))
    if game.cube_is_dead:
        return Note.of(
            Kind.DEAD_CUBE,
            Message(
                "The [cube is dead](dead-cube): winning this game already wins you the match, "
                "so a double could only help them."
            ),
        )
    if not (game.length and case.away[1] <= game.cube.value and case.decision.double):
        return None
    if game.crawford is Crawford.AFTER:
        return Note.of(
            Kind.POST_CRAWFORD,
            Message(
                "After the [Crawford game](crawford), [double](double) at once. Any loss "
                "costs you the match, so the double is free, and a win counts twice."
            ),
        )
    return Note.of(
        Kind.SCORE,
        Message(
            "Losing this game would lose you the match anyway, so a [double](double) "
            "costs nothing, and a win counts twice."
        ),
    )


def _why_no_cube(game: Game) -> Message:
    if not game.rules.cube or game.length == 1:
        return Message("This game is played without the [cube](cube).")
    if game.crawford is Crawford.DURING:
        return Message("Nobody may double in the [Crawford game](crawford).")
    if game.cube.owner is game.turn.opponent:
        return Message("They own the [cube](cube), so only they may double.")
    return Message("The [cube](cube) can go no higher.")


def after_crawford(case: CubeCase) -> Note | None:
    """The leader's answer to the trailer's automatic double."""
    game, decision = case.game, case.decision
    if game.crawford is not Crawford.AFTER or game.cube.value > 1 or case.away[1] > 1:
        return None
    trailer, chance = case.away[0], percent(1 - case.win)
    if trailer % 2 or decision.take_point < 0.4:
        return None
    first = Message(
        "You have a [free drop](free-drop): they need {points}, an even number, so giving them one "
        "hardly helps them.",
        points=_match_points(trailer),
    )
    if decision.take:
        second = Message(
            "Use it only if you stand worse. You win {chance}, so take.", chance=chance
        )
    else:
        second = Message("You win only {chance}, so pass and start afresh.", chance=chance)
    return Note.of(Kind.FREE_DROP, first, second)


def score(case: CubeCase) -> Note | None:
    """The score, if the engine sees the decision differently without it."""
    if (
        case.answering
        and case.game.crawford is Crawford.AFTER
        and case.away[1] == 1
        and case.decision.take
    ):
        sentence = Message(
            "After the [Crawford game](crawford) they double every game, and a pass would give "
            "them a point for nothing."
        )
        return Note.of(Kind.POST_CRAWFORD, sentence)
    if not case.game.length or case.win < 0.5 - EVEN:
        return None
    decision, money = case.decision, case.without_score
    if case.answering:
        why, changes = _on_the_answer(case), decision.take != money.take
    else:
        why = _on_the_double(case)
        changes = decision.action not in (money.action, CubeAction.TOO_GOOD)
    return Note.of(Kind.SCORE, why, *[_without_score(case)] * changes) if why else None


def _on_the_answer(case: CubeCase) -> Message | None:
    decision, money = case.decision, case.without_score
    shift = decision.double_take - money.double_take
    if max(case.away) <= 2 * case.game.cube.value:
        return Message(
            "At this score a take plays this game for the whole match, so gammons and the cube "
            "no longer count."
        )
    if (
        case.away[1] <= 2 * case.game.cube.value
        and decision.take_point > USUAL_TAKE_POINT + 0.02
        and decision.double_take > 0.6
    ):
        return _why_answer(case, is_harder=True)
    if decision.take == money.take:
        is_in_doubt = abs(money.double_take - 1) < 2 * IN_DOUBT and decision.take == (shift < 0)
        is_moved = abs(decision.take_point - money.take_point) >= MOVED_TAKE_POINT
        if abs(shift) < SCORE_MATTERS or not (is_in_doubt or is_moved):
            return None
    return _why_answer(case, is_harder=shift > 0) if abs(shift) > 2 * CLOSE else None


def _on_the_double(case: CubeCase) -> Message | None:
    decision, money = case.decision, case.without_score
    (doubler, taker), shift = case.away, case.margin - margin_of(money)
    if decision.action is CubeAction.TOO_GOOD:
        wins_match = doubler <= 2 * case.game.cube.value and case.chances.win_gammon > 0.05
        return (
            Message("At this score a gammon wins you the match as it is.") if wins_match else None
        )
    if not money.take:
        if not decision.take:
            return None
        if decision.double and doubler < taker:
            return Message(
                "Only your lead in the match lets them take: a trailer can "
                "[redouble](recube-vigour) sooner."
            )
        return _take_point(case) if decision.double else _why_later(case)
    if not decision.take:
        return _why_sooner(case)
    if abs(shift) < (SCORE_MATTERS if decision.double == money.double else 2 * CLOSE):
        return None
    if decision.double:
        return _why_sooner(case) if shift > 0 and margin_of(money) < IN_DOUBT else None
    if shift < 0:
        is_ruled_out = doubler <= 2 * case.game.cube.value < taker and case.win > 0.5 + EVEN
        return _why_later(case) if margin_of(money) > -IN_DOUBT or is_ruled_out else None
    if case.margin > -3 * CLOSE and case.win > 0.5 + EVEN and doubler > taker:
        if taker <= 2 * case.game.cube.value:
            return Message(
                "It is this near to a double because of the score: their gammons and redoubles "
                "would count for nothing."
            )
        return Message("It is this near to a double only because you trail in the match.")
    return None


def _why_sooner(case: CubeCase) -> Message | None:
    (doubler, taker), stake = case.away, 2 * case.game.cube.value
    if max(doubler, taker) <= stake:
        return Message(
            "The score says to double early: this game would then decide the match, so they could "
            "never use the cube."
        )
    if taker <= stake:
        return Message(
            "You trail, so double early: they need only {points}, so their gammons and redoubles "
            "would count for nothing.",
            points=_match_points(taker),
        )
    if stake < doubler <= 2 * stake and case.gammon_chance >= MANY_GAMMONS:
        return Message(
            "The score favours doubling: you need {points}, so a doubled [gammon](gammon) wins the "
            "match.",
            points=_match_points(doubler),
        )
    if doubler > taker:
        return Message(
            "You need {you} and they need {they}: when you trail, you double sooner and they pass "
            "sooner.",
            you=_match_points(doubler),
            they=taker,
        )
    return _take_point(case)


def _why_later(case: CubeCase) -> Message | None:
    (doubler, taker), stake = case.away, 2 * case.game.cube.value
    if max(doubler, taker) <= stake and case.game.cube.owner:
        return Message("A [redouble](recube-vigour) would put the whole match on this game.")
    if doubler <= stake < taker and case.chances.win_gammon < 0.03:
        return Message(
            "You lead and need only {points}, so be slow to double: you gain little, and they "
            "would [redouble](recube-vigour) at once.",
            points=_match_points(doubler),
        )
    if doubler <= stake < taker:
        return Message(
            "You lead and need only {points}, so be slow to double: your gammons would no longer "
            "count, and they would [redouble](recube-vigour) at once.",
            points=_match_points(doubler),
        )
    if doubler < taker - (not case.without_score.double) and taker > stake:
        return Message(
            "You need {you} and they need {they}: when you lead, be slower to double, as they can "
            "take more and [redouble](recube-vigour) sooner.",
            you=_match_points(doubler),
            they=taker,
        )
    return None


def _why_answer(case: CubeCase, is_harder: bool) -> Message | None:
    (doubler, taker), stake = case.away, 2 * case.game.cube.value
    needs = {"you": _match_points(taker), "they": doubler}
    if is_harder and taker <= stake:
        return Message(
            "The score makes a take harder: you need only {you}, so your gammons and the cube "
            "would be of no use to you.",
            you=needs["you"],
        )
    if is_harder and stake < doubler <= 2 * stake and case.gammon_chance >= 0.1:
        return Message("The score makes a take harder: a doubled [gammon](gammon) loses the match.")
    if is_harder and taker < doubler:
        return Message("You need {you} and they need {they}: a leader needs more to take.", **needs)
    if is_harder:
        return _take_point(case)
    if not case.decision.take:
        return _take_point(case)
    if doubler <= stake < taker:
        return Message(
            "The score makes a take easier: their gammons would not count, and you can "
            "[redouble](recube-vigour) at once at no risk."
        )
    if doubler < taker:
        return Message(
            "You need {you} and they need {they}: when behind, take more, as you can "
            "[redouble](recube-vigour) sooner.",
            **needs,
        )
    return None


def _take_point(case: CubeCase) -> Message | None:
    here, usually = case.decision.take_point, case.without_score.take_point
    if abs(here - usually) < 0.02:
        return None
    return Message(
        "The score moves the [take point](take-point) from {usually} to {here}.",
        usually=percent(usually),
        here=percent(here),
    )


def _without_score(case: CubeCase) -> Message:
    money = case.without_score
    if case.answering:
        if money.take:
            return Message("With no score to think of, it would be a take.")
        return Message("With no score to think of, it would be a pass.")
    return {
        CubeAction.NO_DOUBLE: Message("With no score to think of, it would be too soon to double."),
        CubeAction.DOUBLE_TAKE: Message(
            "With no score to think of, it would be a double and a take."
        ),
        CubeAction.DOUBLE_PASS: Message(
            "With no score to think of, it would be a double and a pass."
        ),
        CubeAction.TOO_GOOD: Message("With no score to think of, you would be too good to double."),
    }[money.action]


def recube(case: CubeCase) -> Note | None:
    """What owning the cube is worth, where it turns the decision."""
    game, decision = case.game, case.decision
    is_live = not game.length or case.away[1] > 2 * game.cube.value
    if case.answering:
        if not (decision.take and is_live and 1 - case.win < decision.score_take_point - 0.005):
            return None
        if game.length and case.away[0] <= 2 * game.cube.value:
            # The redouble is then automatic, and does not wait for the game to turn.
            why = _why_answer(case, is_harder=False)
            return Note.of(Kind.RECUBE, why) if why else None
        sentence = Message(
            "You would need {needed} without the cube, but owning it lets you "
            "[redouble](recube-vigour) if the game turns.",
            needed=percent(decision.score_take_point),
        )
        return Note.of(Kind.RECUBE, sentence)
    if game.cube.owner is None or decision.action is not CubeAction.NO_DOUBLE or case.win < 0.5:
        return None
    if game.length and max(case.away) <= 2 * game.cube.value:
        sentence = Message("A [redouble](recube-vigour) would put the whole match on this game.")
    elif is_live and case.win > STRONG and case.margin > -IN_DOUBT:
        sentence = Message(
            "A [redouble](recube-vigour) needs more than a first double: while you own the cube, "
            "they cannot use it."
        )
    else:
        return None
    return Note.of(Kind.RECUBE, sentence)


def _match_points(count: int) -> Message:
    return Plural("{n} point", "{n} points", n=count)
