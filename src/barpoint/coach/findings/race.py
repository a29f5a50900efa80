"""Coming home, bearing off, and gammons."""

from collections.abc import Iterator

from barpoint import Color, Game, WinKind
from barpoint.coach.board import HOME, OFF
from barpoint.coach.findings.finding import Finding, Topic
from barpoint.coach.outlook import Outlook
from barpoint.coach.reasons import Kind
from barpoint.coach.words import percents, point_name, throws, ways, with_only
from barpoint.i18n import Message, Plural


def gammons_count(game: Game, winner: Color) -> bool:
    """Whether a gammon would give this side more than a single win."""
    if game.multiplier(WinKind.GAMMON) == 1:
        return False
    return game.length is None or game.score[winner] + game.cube.value < game.length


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
    if not play.before.mine[OFF] and not theirs and other.chances.lose_gammon > 0.001:
        kind = Kind.SAVE_GAMMON
        why = Message("With one checker off, you cannot lose a [gammon](gammon).")
    elif _wins_gammon(play, other):
        kind = Kind.WIN_GAMMON
        why = Message("The sooner you finish, the more often you win a [gammon](gammon).")
    elif play.board.contact:
        kind = Kind.BEAR_OFF
        why = Message("The more you have off, the better your chances even if you are hit.")
    else:
        kind = Kind.BEAR_OFF
        why = Message("In a [race](race), take a checker off whenever you can.")
    yield Finding(
        kind,
        Topic.RACE,
        max(0.03, play.chances.win_gammon - other.chances.win_gammon)
        if play.board.contact
        else 0.1,
        Plural("[bears off](bear-off) {n} checker", "[bears off](bear-off) {n} checkers", n=mine),
        Message("bears off only {n}", n=theirs) if theirs else Message("bears off none"),
        why,
        tuple(step.source for step in play.play.steps if step.target == OFF),
        measured=False,
    )


def last_checkers(play: Outlook, other: Outlook) -> Iterator[Finding]:
    """As many off, but better placed for the rolls to come."""
    board, rival = play.board, other.board
    if board.contact or rival.contact or board.mine[OFF] != rival.mine[OFF]:
        return
    left = 15 - board.mine[OFF]
    saving = not board.mine[OFF] and _saves_gammon(play, other)
    wanted = 1 if saving else left if left <= 4 else 2
    mine, theirs = (each.follow_up.can(each.follow_up.bears_off(wanted)) for each in (play, other))
    if ways(mine) > ways(theirs):
        kind, why, rolls = Kind.BEAR_OFF, None, throws(ways(mine))
        if saving:
            kind = Kind.SAVE_GAMMON
            claim = Message("lets you bear off a checker next turn with {rolls}", rolls=rolls)
            why = Message("With one checker off, you cannot lose a [gammon](gammon).")
        elif wanted == left:
            claim = Message("lets you finish next turn with {rolls}", rolls=rolls)
        else:
            claim = Message("lets you bear off two checkers next turn with {rolls}", rolls=rolls)
        contrast = with_only(ways(theirs))
        weight = 0.2 if saving or wanted == left else 0.02
        yield Finding(kind, Topic.RACE, weight, claim, contrast, why, play.arrivals, mine, False)
    gaps = [p for p in HOME if board.mine[p] and not rival.mine[p] and p < rival.rearmost]
    if gaps and left > 4 and not saving and (gaps[-1] > 3 or board.rearmost in HOME):
        name = point_name(gaps[-1])
        yield Finding(
            Kind.BEAR_OFF,
            Topic.RACE,
            0.025,
            Message("keeps a checker on {point}", point=name)
            if play.before.mine[gaps[-1]]
            else Message("fills the gap on {point}", point=name),
            Message("leaves it empty"),
            Message("With a gap there, a roll of that number bears nothing off."),
            (gaps[-1],),
            measured=False,
        )


def evening_out(play: Outlook, other: Outlook) -> Iterator[Finding]:
    board, rival = play.board, other.board
    if board.contact or rival.contact or board.mine[OFF] != rival.mine[OFF] or board.mine[OFF] > 7:
        return
    thin = [
        point
        for point in play.arrivals
        if 2 < point in HOME and rival.mine[point] == 1 < board.mine[point]
    ]
    if thin and not _saves_gammon(play, other):
        yield Finding(
            Kind.BEAR_OFF,
            Topic.RACE,
            0.012,
            Message("adds a checker to {point}", point=point_name(thin[-1])),
            Message("leaves a lone checker there"),
            Message("Checkers spread evenly over your home points [bear off](bear-off) fastest."),
            (thin[-1],),
            measured=False,
        )


def coming_home(play: Outlook, other: Outlook) -> Iterator[Finding]:
    board, rival = play.board, other.board
    saving = not board.mine[OFF] and _saves_gammon(play, other) and board.lead < 0
    is_lost = play.chances.win < 0.15 and board.other.rearmost <= 8 and not play.hits
    if (board.contact or rival.contact) and not (saving and is_lost):
        return
    saved = saving * (other.chances.lose_gammon - play.chances.lose_gammon)
    why = Message("You cannot [bear off](bear-off) until all your checkers are home.")
    if saving:
        why = Message("To save the [gammon](gammon), get everything home as fast as you can.")
    mine, theirs = (
        play.before.crossovers_to_home - each.crossovers_to_home for each in (board, rival)
    )
    if mine > theirs:
        yield Finding(
            Kind.SAVE_GAMMON if saving else Kind.CROSSOVER,
            Topic.RACE,
            0.04 + saved,
            Plural("makes {n} [crossover](crossover)", "makes {n} [crossovers](crossover)", n=mine),
            Message("makes only {n}", n=theirs) if theirs else Message("makes none"),
            why,
            play.arrivals,
            measured=False,
        )
    if board.pips_to_home < rival.pips_to_home and board.pips_to_home:
        yield Finding(
            Kind.SAVE_GAMMON if saving else Kind.CROSSOVER,
            Topic.RACE,
            0.015 * (rival.pips_to_home - board.pips_to_home) + saved,
            Plural(
                "leaves {n} [pip](pip) to bring everything home",
                "leaves {n} [pips](pip) to bring everything home",
                n=board.pips_to_home,
            ),
            Message("leaves {n}", n=rival.pips_to_home),
            why if saving else Message("Pips spent deep in your home board are mostly wasted."),
            play.arrivals,
            measured=False,
        )


def gammons(play: Outlook, other: Outlook) -> Iterator[Finding]:
    """The play wins no more games, but gains in gammons."""
    mine, theirs = play.chances, other.chances
    won, saved = mine.win_gammon - theirs.win_gammon, theirs.lose_gammon - mine.lose_gammon
    if _wins_gammon(play, other) and won > 0.015 and mine.win < theirs.win + 0.003:
        chance, rival_chance = percents(mine.win_gammon, theirs.win_gammon)
        yield Finding(
            Kind.WIN_GAMMON,
            Topic.GAMMONS,
            won / 2,
            Message("wins a [gammon](gammon) {chance} of the time", chance=chance),
            Message("only {chance}", chance=rival_chance),
            Message("A gammon counts double, which is worth some risk."),
        )
    if _saves_gammon(play, other) and saved > 0.015 and mine.win < theirs.win + 0.003:
        chance, rival_chance = percents(mine.lose_gammon, theirs.lose_gammon)
        yield Finding(
            Kind.SAVE_GAMMON,
            Topic.GAMMONS,
            saved / 2,
            Message("loses a [gammon](gammon) {chance} of the time", chance=chance),
            Message("loses one {chance} of the time", chance=rival_chance),
            Message("A gammon costs double, so it is worth a few wins to avoid it."),
        )
