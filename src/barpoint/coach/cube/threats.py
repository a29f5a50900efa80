"""What the very next roll may bring, for the side on roll and against it."""

from collections.abc import Iterator

from barpoint.coach.board import ADVANCED, BACK, BAR, HOME, mirrored
from barpoint.coach.cube.assets import Asset
from barpoint.coach.reasons import Kind
from barpoint.coach.turn import Turn
from barpoint.coach.words import point_name, throws, ways
from barpoint.i18n import Message

# A threat counts for more than its average gain, since it makes waiting a turn expensive.
THREAT = 1.3
MANY_ROLLS = 8


def threats(turn: Turn) -> Iterator[Asset]:
    """What the side on roll may do with this very roll."""
    board = turn.board
    # A hit deep in their board costs them next to nothing.
    blots = tuple(
        blot
        for blot in mirrored(board.other.blots)
        if blot <= ADVANCED or len(board.home_points) >= 3
    )
    blot = max(blots, key=lambda point: turn.worth(turn.hits((point,))), default=None)
    if blot and blot in HOME and ways(turn.can(turn.hits((blot,)))) >= 18:
        yield Asset(
            Kind.CUBE_THREATS,
            turn.worth(turn.hits(blots)) * THREAT,
            Message("you threaten to attack their [blot](blot) on {point}", point=point_name(blot)),
            Message(
                "they threaten to attack your [blot](blot) on {point}", point=point_name(BAR - blot)
            ),
            (blot,),
            turn.can(turn.hits((blot,))),
        )
    elif blot and ways(rolls := turn.can(turn.hits((blot,)))) >= MANY_ROLLS:
        count = throws(ways(rolls))
        yield Asset(
            Kind.CUBE_THREATS,
            turn.worth(turn.hits(blots)) * THREAT,
            Message(
                "you threaten to [hit](hit) on {point} with {rolls}",
                point=point_name(blot),
                rolls=count,
            ),
            Message(
                "they threaten to [hit](hit) on {point} with {rolls}",
                point=point_name(BAR - blot),
                rolls=count,
            ),
            (blot,),
            rolls,
        )
    row = board.prime
    ends = tuple(p for p in (row[0] - 1, row[-1] + 1) if p > board.their_rearmost) if row else ()
    rolls = turn.can(turn.makes_with_spares(ends))
    is_closing = board.theirs[BAR] and len(board.home_points) >= 5
    if 3 <= len(row) < 6 and ways(rolls) >= MANY_ROLLS and not is_closing:
        count = throws(ways(rolls))
        yield Asset(
            Kind.CUBE_THREATS,
            turn.worth(turn.makes(ends)) * THREAT,
            Message("you can lengthen your [prime](prime) with {rolls}", rolls=count),
            Message("they can lengthen their [prime](prime) with {rolls}", rolls=count),
            ends,
            rolls,
        )
    rolls = turn.can(turn.escapes())
    if board.back_checkers == 1 and not board.mine[BAR] and MANY_ROLLS <= ways(rolls) < 30:
        count = throws(ways(rolls))
        yield Asset(
            Kind.CUBE_THREATS,
            turn.worth(turn.escapes()),
            Message("you can run your last back checker with {rolls}", rolls=count),
            Message("they can run their last back checker with {rolls}", rolls=count),
            board.back_points,
            rolls,
        )


def hazards(turn: Turn) -> Iterator[Asset]:
    """The other side's hope that this very roll goes wrong. Points are in its numbering."""
    board = turn.board
    if any(blot > board.their_rearmost for blot in board.blots) or board.rearmost >= BACK.start:
        return
    rolls = turn.must(turn.exposes())
    if ways(rolls) > 1:
        yield Asset(
            Kind.CUBE_THREATS,
            turn.cost(rolls) * 2,
            Message("they must leave a [blot](blot) with {rolls}", rolls=throws(ways(rolls))),
            Message("you must leave a [blot](blot) with {rolls}", rolls=throws(ways(rolls))),
            rolls=rolls,
        )
