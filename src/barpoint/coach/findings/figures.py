"""What the split of the gap says by itself: gammons, the score, and the replies that matter."""

from barpoint.coach.findings.finding import Finding, Topic
from barpoint.coach.gap import Gap
from barpoint.coach.reasons import Kind
from barpoint.coach.stakes import away
from barpoint.coach.words import percents, roll_names
from barpoint.i18n import Message

# A gammon that adds less than this is as good as free; one that adds more than that is dear.
FREE, DEAR = 0.15, 1.3
# Gammon chances closer than this look alike.
VISIBLE = 0.01


def the_score(gap: Gap) -> Finding | None:
    """What the score changes, if it is why the best play is best."""
    game, mine, theirs = gap.best.game, gap.best.chances, gap.rival.chances
    if not game.length or not gap.best.before.contact:
        return None
    won, risked = mine.win_gammon - theirs.win_gammon, mine.lose_gammon - theirs.lose_gammon
    is_worth_it = gap.my_price > DEAR or gap.their_price < FREE < gap.my_price - 0.5
    goes = won > VISIBLE and is_worth_it and gap.from_gammons_won > gap.from_wins
    saves = -risked > VISIBLE and gap.their_price > DEAR and gap.from_gammons_saved > gap.from_wins
    decides = [away(game, side) <= 2 * game.cube.value for side in (game.turn, game.turn.opponent)]
    if goes and gap.their_price < FREE and decides[0]:
        measure = _gammons_won
        why = Message(
            "At this score a [gammon](gammon-go) wins you the match, and losing one costs nothing "
            "extra."
        )
    elif saves and decides[1]:
        measure = _gammons_lost
        why = Message("At this score a [gammon](gammon-save) would lose you the match.")
    elif goes:
        measure, why = _gammons_won, Message("At this score your [gammons](gammon) count for more.")
    elif saves:
        measure = _gammons_lost
        why = Message("At this score losing a [gammon](gammon) costs more than usual.")
    elif not VISIBLE < gap.from_wins < 2 * (max(risked, 0) + max(-won, 0)):
        return None
    elif max(gap.my_price, gap.their_price) < FREE and risked - won > VISIBLE:
        measure = _wins
        why = Message("At this score [gammons](gammon) do not matter, so play only to win.")
    elif gap.my_price < FREE and -won > VISIBLE:
        measure = _wins
        why = Message("At this score winning a [gammon](gammon) gains you next to nothing extra.")
    elif gap.their_price < FREE and risked > VISIBLE:
        measure = _wins
        why = Message("At this score losing a [gammon](gammon) costs next to nothing extra.")
    else:
        return None
    if not gap.is_from_score:
        return None
    return Finding(Kind.PLAY_TO_SCORE, Topic.GAMMONS, gap.loss, *measure(gap), why)


def gammons(gap: Gap) -> Finding | None:
    """Gammons, if they count for more of the gap than wins do."""
    won, saved = gap.from_gammons_won, gap.from_gammons_saved
    if max(won, saved) + min(won, saved, 0) < max(2 * gap.from_wins, 2 * VISIBLE):
        return None
    is_traded = gap.from_wins < -VISIBLE
    if won > saved:
        why = Message("The extra gammons are worth the wins that they cost.")
        return Finding(
            Kind.WIN_GAMMON, Topic.GAMMONS, won, *_gammons_won(gap), why if is_traded else None
        )
    why = Message("Saving those gammons is worth the wins that it costs.")
    return Finding(
        Kind.SAVE_GAMMON, Topic.GAMMONS, saved, *_gammons_lost(gap), why if is_traded else None
    )


def replies(gap: Gap) -> Finding | None:
    """The few rolls of theirs that make the whole difference."""
    if not (rolls := gap.telling_replies) or not gap.best.board.contact:
        return None
    return Finding(
        Kind.BLOCK,
        Topic.RISK,
        gap.loss,
        Message("stands much better if they roll {rolls}", rolls=roll_names(rolls)),
        Message("does not"),
        Message("Those few rolls make most of the difference."),
        rolls=rolls,
    )


def chances(gap: Gap) -> Finding:
    """The bare figures, for when no fact on the board accounts for them."""
    why = Message("No one feature of the board explains it.")
    _, measure = max(
        (max(gap.from_wins, 0.001), _wins),
        (gap.from_gammons_won, _gammons_won),
        (gap.from_gammons_saved, _gammons_lost),
        key=lambda part: part[0],
    )
    return Finding(Kind.EQUITY, Topic.GAMMONS, gap.loss, *measure(gap), why)


def cost(gap: Gap) -> Message:
    """Where the rival loses the most."""
    parts = {
        gap.from_wins: Message("wins fewer games"),
        gap.from_gammons_won: Message("wins fewer [gammons](gammon)"),
        gap.from_gammons_saved: Message("loses more [gammons](gammon)"),
    }
    return parts[max(parts)]


def _wins(gap: Gap) -> tuple[Message, Message]:
    mine, theirs = percents(gap.best.chances.win, gap.rival.chances.win)
    return Message("wins {chance} of games", chance=mine), Message("wins {chance}", chance=theirs)


def _gammons_won(gap: Gap) -> tuple[Message, Message]:
    mine, theirs = percents(gap.best.chances.win_gammon, gap.rival.chances.win_gammon)
    return (
        Message("wins a [gammon](gammon) {chance} of the time", chance=mine),
        Message("wins one {chance} of the time", chance=theirs),
    )


def _gammons_lost(gap: Gap) -> tuple[Message, Message]:
    mine, theirs = percents(gap.best.chances.lose_gammon, gap.rival.chances.lose_gammon)
    return (
        Message("loses a [gammon](gammon) {chance} of the time", chance=mine),
        Message("loses one {chance} of the time", chance=theirs),
    )
