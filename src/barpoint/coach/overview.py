"""The opening sentence of an answer: what each side is playing for."""

from barpoint import Game
from barpoint.coach.board import BAR, BEHIND, HOME, OFF, PRIME, Board
from barpoint.coach.plans import Plan, plan_of
from barpoint.coach.reasons import Kind, Reason, spans_of
from barpoint.coach.stakes import gammons_count
from barpoint.evaluation import Chances
from barpoint.i18n import Message

# Below these winning chances a game is as good as lost.
LOST = 0.03
DOUBT = 0.08
CLEAR_LEAD = 10
GAMMONISH = 0.25
_ON_TOP = (Plan.BLITZ, Plan.PRIMING, Plan.RUNNING, Plan.BRINGING_HOME)
_ON_THE_BACK_FOOT = (Plan.UNDER_ATTACK, Plan.ESCAPING, Plan.HOLDING, Plan.LATE_SHOT)

_ALONE = {
    Plan.OPENING: Message("It is still the opening, and both sides are fighting for good points."),
    Plan.RACE: Message("This is a pure [race](race)."),
    Plan.RUNNING: Message("You lead the [race](race), but are not yet clear at the back."),
    Plan.HOLDING: Message(
        "You are playing a [holding game](holding-game), while they try to get past you."
    ),
    Plan.MUTUAL_HOLDING: Message(
        "This is a mutual [holding game](holding-game): each side has an [anchor](anchor)."
    ),
    Plan.BLITZ: Message("You are [attacking](blitz), and they have no [anchor](anchor)."),
    Plan.UNDER_ATTACK: Message("They are [attacking](blitz), and you have no [anchor](anchor)."),
    Plan.PRIMING: Message("You are playing to hold them behind your [prime](priming-game)."),
    Plan.PRIME_AGAINST_PRIME: Message("This is [prime against prime](priming-game)."),
    Plan.ESCAPING: Message("They are playing to hold you behind their [prime](priming-game)."),
    Plan.BACK_GAME: Message(
        "You are playing a [back game](back-game), hoping to hit them as they come home."
    ),
    Plan.ACE_POINT: Message(
        "You are in an [ace-point game](ace-point-game), hoping for a late [shot](shot)."
    ),
    Plan.LATE_SHOT: Message("They are nearly home, and you are hoping for a late [shot](shot)."),
    Plan.CONTAINMENT: Message(
        "Most of their checkers are home, and you are trying to [contain](containment) the rest."
    ),
    Plan.BRINGING_HOME: Message("Your back checkers are out, and you are bringing the game home."),
    Plan.BEARING_OFF: Message("You are [bearing off](bear-off) and can still be hit."),
    Plan.SAVING_GAMMON: Message(
        "The game is all but lost, and you are playing to save the [gammon](gammon)."
    ),
}
_AGAINST = {
    (Plan.BRINGING_HOME, Plan.HOLDING): Message(
        "You are bringing the game home against their [holding game](holding-game)."
    ),
    (Plan.BRINGING_HOME, Plan.BACK_GAME): Message(
        "You are bringing the game home against their [back game](back-game)."
    ),
    (Plan.BRINGING_HOME, Plan.ACE_POINT): Message(
        "You are bringing the game home against their [ace-point game](ace-point-game)."
    ),
    (Plan.ESCAPING, Plan.CONTAINMENT): Message(
        "Most of your checkers are home, and they are trying to [contain](containment) the rest."
    ),
    (Plan.MIDDLE_GAME, Plan.RUNNING): Message(
        "They lead the [race](race), but are not yet clear at the back."
    ),
    (Plan.MIDDLE_GAME, Plan.BRINGING_HOME): Message(
        "Their back checkers are out, and they are bringing the game home."
    ),
    (Plan.PRIMING, Plan.BACK_GAME): Message("They are playing a [back game](back-game)."),
    (Plan.MIDDLE_GAME, Plan.BACK_GAME): Message("They are playing a [back game](back-game)."),
}


def overview(
    game: Game, plan: Plan, chances: Chances, language: str, moved: int = 0
) -> Reason | None:
    """For the player to act, whose `plan` and `chances` these are, and who has `moved` pips."""
    board = Board.of(game.position_for(game.actor or game.turn))
    plan, theirs = _confirmed(game, board, plan, chances), plan_of(board.other)
    if plan is Plan.MIDDLE_GAME and chances.win > 0.5:
        theirs = Plan.MIDDLE_GAME
    # Without an anchor, a holding game is hardly more than a race.
    if theirs is Plan.HOLDING and not board.other.anchors:
        theirs = Plan.MIDDLE_GAME
    if theirs is Plan.BRINGING_HOME and not board.count(BEHIND):
        theirs = Plan.MIDDLE_GAME
    sentence = _AGAINST.get((plan, theirs)) or _ALONE.get(plan)
    if board.has_closed_out:
        sentence = Message(
            "You have them [closed out](closed-board), and must now get home safely."
        )
    elif _is_nearly_a_race(board, chances):
        plan = Plan.RACE
        sentence = Message("Little contact is left: it is a [race](race), unless somebody is hit.")
    elif not sentence and game.dice and not (board.mine[OFF] or board.theirs[OFF]):
        # Before a roll, the race is among the reasons.
        sentence = _middle_game(board.lead, moved, chances)
    return Reason(Kind.PLAN, spans_of([sentence], language), plan=plan) if sentence else None


def _confirmed(game: Game, board: Board, plan: Plan, chances: Chances) -> Plan:
    """A plan that the engine's chances belie is not what the game is about."""
    you = game.actor or game.turn
    at_stake = gammons_count(game, you.opponent) and LOST / 3 < chances.lose_gammon < 0.999
    if chances.win < LOST and at_stake and board.other.rearmost in HOME:
        return Plan.SAVING_GAMMON
    if not board.contact:
        return Plan.SAVING_GAMMON if chances.win < LOST and at_stake else Plan.RACE
    if plan is Plan.PRIME_AGAINST_PRIME and abs(chances.win - 0.5) > 3 * DOUBT:
        return Plan.PRIMING if chances.win > 0.5 else Plan.ESCAPING
    is_walled_in = board.back_checkers and len(board.other.prime) >= PRIME
    if plan is Plan.PRIMING and is_walled_in and abs(chances.win - 0.5) < 2 * DOUBT:
        return Plan.PRIME_AGAINST_PRIME
    if plan is Plan.HOLDING and board.other.rearmost in HOME:
        return Plan.LATE_SHOT
    if plan in (Plan.OPENING, Plan.MIDDLE_GAME) and not game.dice:
        if _is_attacked(board, chances.lose, chances.lose_gammon):
            return Plan.UNDER_ATTACK
        if _is_attacked(board.other, chances.win, chances.win_gammon):
            return Plan.BLITZ
    is_open = board.theirs[BAR] > 1 and len(board.home_points) < len(HOME)
    if (
        plan is Plan.BRINGING_HOME
        and is_open
        and _is_attacked(board.other, chances.win, chances.win_gammon)
    ):
        return Plan.BLITZ
    is_belied = (
        (plan is Plan.BACK_GAME and chances.win > 0.5)
        or (plan is Plan.PRIMING and board.mine[OFF])
        or (plan is Plan.LATE_SHOT and board.other.rearmost > 13)
        or (plan is Plan.HOLDING and not board.anchors)
        or (plan is Plan.CONTAINMENT and board.mine[BAR] > board.theirs[BAR])
        or (plan in _ON_TOP and chances.win < 0.5 - DOUBT)
        or (plan in _ON_THE_BACK_FOOT and chances.win > 0.5 + 1.5 * DOUBT)
    )
    return Plan.MIDDLE_GAME if is_belied else plan


def _is_attacked(board: Board, losses: float, gammons: float) -> bool:
    return bool(board.mine[BAR]) and not board.anchors and losses > 0.55 and gammons > GAMMONISH


def _middle_game(lead: int, moved: int, chances: Chances) -> Message | None:
    """The race, unless the game is plainly about something else."""
    if abs(chances.win - 0.5) > 2 * DOUBT and lead * (chances.win - 0.5) < CLEAR_LEAD * DOUBT:
        return None
    if lead > 0 and lead + moved >= CLEAR_LEAD - 2:
        return Message("This is a middle game, and you are ahead in the [race](race).")
    if lead + moved >= CLEAR_LEAD - 2:
        return Message("This is a middle game, and this roll puts you ahead in the [race](race).")
    if lead + moved > -CLEAR_LEAD / 2 and lead <= -CLEAR_LEAD:
        return Message("This is a middle game, and this roll evens the [race](race).")
    if lead <= -CLEAR_LEAD:
        return Message("This is a middle game, and you are behind in the [race](race).")
    return Message("This is a middle game, and the [race](race) is close.")


def _is_nearly_a_race(board: Board, chances: Chances) -> bool:
    """Neither side has a checker far back, and so there are hardly any gammons."""
    is_out = not any(side.count(BEHIND) for side in (board, board.other))
    return board.contact and is_out and chances.win_gammon + chances.lose_gammon < LOST
