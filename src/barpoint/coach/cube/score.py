"""What the rules and the score say about the cube, whatever the checkers do."""

from collections.abc import Iterator

from barpoint import Crawford, Game
from barpoint.coach.cube.case import USUAL_TAKE_POINT, CubeCase, Note
from barpoint.coach.reasons import Kind
from barpoint.coach.words import percent
from barpoint.evaluation import CubeAction
from barpoint.i18n import Message, Plural

# The score is worth a reason when it moves the take point this far.
SCORE_MATTERS = 0.06
# A take point matters when the winning chances are this near to it.
NEAR = 0.08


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


def score(case: CubeCase) -> Iterator[Note]:
    """The score, when it moves the doubling point, or a take point that is near."""
    decision = case.decision
    if not case.game.length or decision.action is CubeAction.TOO_GOOD:
        return
    doubler, taker = case.away
    if (
        decision.action is CubeAction.DOUBLE_TAKE
        and not case.answering
        and taker <= 2 * case.game.cube.value
    ):
        sentence = Message(
            "The score lets you double early: any win would then give them the match, "
            "so their gammons and redoubles count for nothing."
        )
        yield Note.of(Kind.SCORE, sentence)
        return
    shift = decision.score_take_point - USUAL_TAKE_POINT
    is_outweighed = shift < 0 and decision.take_point > USUAL_TAKE_POINT
    is_near = abs(1 - case.win - decision.take_point) < NEAR
    # A high take point speaks for doubling, and a low one for waiting.
    is_apt = case.answering or decision.double == (shift > 0)
    if abs(shift) < SCORE_MATTERS or is_outweighed or not (is_near and is_apt):
        return
    needed = percent(decision.score_take_point)
    if case.answering:
        sentence = Message(
            "The score matters: you need {you} for the match and they need {they}, which "
            "makes your basic [take point](take-point) {needed}, not 25%.",
            you=_match_points(taker),
            they=doubler,
            needed=needed,
        )
    else:
        sentence = Message(
            "The score matters: you need {you} for the match and they need {they}, which "
            "makes their basic [take point](take-point) {needed}, not 25%.",
            you=_match_points(doubler),
            they=taker,
            needed=needed,
        )
    yield Note.of(Kind.SCORE, sentence)


def _match_points(count: int) -> Message:
    return Plural("{n} point", "{n} points", n=count)
