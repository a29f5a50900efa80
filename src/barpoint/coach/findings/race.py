"""Coming home, bearing off, and getting off the gammon."""

from collections.abc import Iterator

from barpoint import WinKind
from barpoint.coach.board import BAR, HOME, OFF, THEIR_HOME
from barpoint.coach.findings.finding import Finding, Topic
from barpoint.coach.findings.shape import buried
from barpoint.coach.outlook import Outlook
from barpoint.coach.reasons import Kind
from barpoint.coach.stakes import away, gammons_count
from barpoint.coach.words import point_name, throws, ways, with_only
from barpoint.i18n import Message, Plural


def _saves_gammon(play: Outlook, other: Outlook) -> bool:
    """The play's gain lies more in losing fewer gammons than in winning more games."""
    saved = other.chances.lose_gammon - play.chances.lose_gammon
    return gammons_count(play.game, play.game.turn.opponent) and saved > max(
        2 * (play.chances.win - other.chances.win), 0.0005
    )


def _wins_gammon(play: Outlook, other: Outlook) -> bool:
    won = play.chances.win_gammon - other.chances.win_gammon
    return gammons_count(play.game, play.game.turn) and won > max(
        2 * (play.chances.win - other.chances.win), 0.002
    )


def bearing_off(play: Outlook, other: Outlook) -> Iterator[Finding]:
    mine, theirs = (each.board.mine[OFF] - each.before.mine[OFF] for each in (play, other))
    if mine <= theirs:
        return
    kind, weight = Kind.BEAR_OFF, 0.3
    if (
        not play.before.mine[OFF]
        and not theirs
        and other.chances.lose_gammon > 0.001
        and play.chances.win < 0.5
    ):
        kind = Kind.SAVE_GAMMON
        why = Message("With one checker off, you cannot lose a [gammon](gammon).")
    elif _wins_gammon(play, other):
        kind = Kind.WIN_GAMMON
        why = Message("The sooner you finish, the more often you win a [gammon](gammon).")
    elif play.board.contact and play.board.theirs[OFF] >= play.before.mine[OFF] + 3:
        why = Message(
            "They already have {n} off, so the race is not over, and speed counts.",
            n=play.board.theirs[OFF],
        )
    elif play.board.contact:
        weight = 0.04
        why = Message("The more you have off, the better your chances even if you are hit.")
    elif play.before.contact:
        why = Message("It gets past their last checker too, so nothing can be hit any more.")
    else:
        why = Message("With nothing to fear, take a checker off whenever you can: it wastes least.")
    yield Finding(
        kind,
        Topic.RACE,
        weight,
        Plural("[bears off](bear-off) {n} checker", "[bears off](bear-off) {n} checkers", n=mine),
        Message("bears off only {n}", n=theirs) if theirs else Message("bears off none"),
        why,
        tuple(step.source for step in play.play.steps if step.target == OFF),
    )


def last_checkers(play: Outlook, other: Outlook) -> Iterator[Finding]:
    """As many off, but more rolls that do what is needed next turn."""
    board, rival = play.board, other.board
    if board.contact or rival.contact or board.mine[OFF] != rival.mine[OFF]:
        return
    left = 15 - board.mine[OFF]
    saving = not board.mine[OFF] and _saves_gammon(play, other)
    wanted = 1 if saving else left if left <= 4 else 2
    mine, theirs = (each.follow_up.can(each.follow_up.bears_off(wanted)) for each in (play, other))
    if ways(mine) <= ways(theirs):
        return
    kind, why, rolls = Kind.BEAR_OFF, None, throws(ways(mine))
    if saving:
        kind = Kind.SAVE_GAMMON
        claim = Message("lets you bear off a checker next turn with {rolls}", rolls=rolls)
        why = Message("With one checker off, you cannot lose a [gammon](gammon).")
    elif wanted == left:
        claim = Message("lets you finish next turn with {rolls}", rolls=rolls)
    else:
        claim = Message("lets you bear off two checkers next turn with {rolls}", rolls=rolls)
    weight = 0.2 if wanted == left or (saving and board.other.mine[OFF] >= 11) else 0.02
    contrast = with_only(ways(theirs))
    yield Finding(kind, Topic.RACE, weight, claim, contrast, why, play.arrivals, mine, True)


def wastage(play: Outlook, other: Outlook) -> Iterator[Finding]:
    """As many off and as many home, but better spread."""
    board, rival = play.board, other.board
    if board.contact or rival.contact or board.mine[OFF] != rival.mine[OFF]:
        return
    if _saves_gammon(play, other) or board.mine[OFF] > 10:
        return
    filled = [
        p
        for p in play.arrivals
        if p in HOME and not (rival.mine[p] or play.before.mine[p]) and p < rival.rearmost
    ]
    if filled and (filled[-1] > 3 or board.rearmost in HOME):
        yield Finding(
            Kind.WASTAGE,
            Topic.RACE,
            0.04,
            Message("fills the gap on {point}", point=point_name(filled[-1])),
            Message("leaves it empty"),
            Message("With a gap there, a roll of that number bears nothing off."),
            (filled[-1],),
        )
    thinnest = min(
        (board.mine[p] for p in play.arrivals if board.mine[p] > rival.mine[p]), default=15
    )
    deep = [p for p in other.arrivals if p in HOME and rival.mine[p] > max(board.mine[p], thinnest)]
    if deep and board.mine[1] <= rival.mine[1]:
        yield Finding(
            Kind.WASTAGE,
            Topic.RACE,
            0.03,
            Message("spreads your checkers out"),
            Message("piles {n} on {point}", n=rival.mine[deep[0]], point=point_name(deep[0])),
            Message(
                "Checkers spread evenly over your home points [waste](wastage) the fewest pips."
            ),
            (deep[0],),
        )


def low_points(play: Outlook, other: Outlook) -> Iterator[Finding]:
    board, rival = play.board, other.board
    if board.contact or rival.contact or board.mine[OFF] != rival.mine[OFF]:
        return
    if 1 in other.arrivals and min(play.arrivals, default=BAR) > 1 and board.rearmost in HOME:
        yield Finding(
            Kind.WASTAGE,
            Topic.RACE,
            0.015,
            Message("plays from the higher points"),
            buried(other, 1),
            Message(
                "A checker on the lowest point [wastes](wastage) most of the die that bears it off."
            ),
            (1,),
        )


def coming_home(play: Outlook, other: Outlook) -> Iterator[Finding]:
    board, rival = play.board, other.board
    saving = not board.mine[OFF] and _saves_gammon(play, other) and board.lead < 0
    is_lost = play.chances.win < 0.15 and board.other.rearmost <= 13 and not play.hits
    if (board.contact or rival.contact) and not (saving and is_lost):
        return
    kind = Kind.SAVE_GAMMON if saving else Kind.CROSSOVER
    saved = saving * (other.chances.lose_gammon - play.chances.lose_gammon)
    why = Message("Bring everything home first, and [waste](wastage) no pips inside your board.")
    if saving:
        why = Message(
            "To save the [gammon](gammon), get everything home quickly and waste no pips inside."
        )
    mine, theirs = (
        play.before.crossovers_to_home - each.crossovers_to_home for each in (board, rival)
    )
    if mine > theirs:
        yield Finding(
            kind,
            Topic.RACE,
            0.06 + saved,
            Plural("makes {n} [crossover](crossover)", "makes {n} [crossovers](crossover)", n=mine),
            Message("makes only {n}", n=theirs) if theirs else Message("makes none"),
            why,
            play.arrivals,
        )
    if board.count(HOME) > rival.count(HOME) and board.mine[OFF] == rival.mine[OFF]:
        yield Finding(
            kind,
            Topic.RACE,
            0.015 + saved,
            Message("gets {n} of your checkers home", n=board.count(HOME) + board.mine[OFF]),
            Message("has only {n}", n=rival.count(HOME) + rival.mine[OFF]),
            why,
            play.arrivals,
        )
    if board.pips_to_home < rival.pips_to_home and board.pips_to_home:
        yield Finding(
            kind,
            Topic.RACE,
            0.02 * (rival.pips_to_home - board.pips_to_home) + saved,
            Plural(
                "leaves {n} [pip](pip) to bring everything home",
                "leaves {n} [pips](pip) to bring everything home",
                n=board.pips_to_home,
            ),
            Message("leaves {n}", n=rival.pips_to_home),
            why,
            play.arrivals,
        )


def backgammon(play: Outlook, other: Outlook) -> Iterator[Finding]:
    saved = other.chances.lose_backgammon - play.chances.lose_backgammon
    game = play.game
    counts = game.multiplier(WinKind.BACKGAMMON) == WinKind.BACKGAMMON and (
        not game.length or away(game, game.turn.opponent) > 2 * game.cube.value
    )
    mine, theirs = (each.board.count(THEIR_HOME) for each in (play, other))
    is_late = play.board.other.rearmost <= 8
    if (
        counts
        and is_late
        and mine < theirs
        and saved > max(2 * (other.chances.win - play.chances.win), 0.02)
    ):
        yield Finding(
            Kind.SAVE_GAMMON,
            Topic.BACK_CHECKERS,
            0.3 + saved,
            Message("runs out of their home board"),
            Message("leaves {n} in it", n=theirs),
            Message("A checker still there when they finish loses a [backgammon](backgammon)."),
            other.board.back_points,
        )
