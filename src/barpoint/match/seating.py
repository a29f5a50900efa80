"""Before and around the play: a match's terms, who sits where, and their parts in the dice."""

import secrets
from dataclasses import dataclass

from barpoint import dice
from barpoint.formats import read_id
from barpoint.match import log
from barpoint.match.errors import RefereeError
from barpoint.match.referee import MAX_ENTRIES, called_off
from barpoint.match.state import MatchState
from barpoint.rules import Color, Match, Rules
from barpoint.rules.match import MAX_PRESET_LENGTH

TICKET_MILLISECONDS = 10 * 60 * 1000


@dataclass(frozen=True, kw_only=True)
class Terms:
    """What the player who starts a match asks for."""

    mode: log.Mode
    length: int | None
    rules: Rules
    color: Color = Color.WHITE
    name: str = ""
    opponent_name: str = ""
    """On one device."""
    level: int = 1
    """The computer's."""
    clock: log.TimeControl | None = None
    position: str | None = None
    """The ID of a position to play on from. It sets the length, the rules and `color`."""
    rated: bool = False
    days: int | None = None
    public: bool = False
    challenged: str | None = None
    """The name of the only account that may accept."""


def setup_for(terms: Terms, player: str) -> log.Setup:
    online = terms.mode == "online"
    match, color = Match(terms.length, terms.rules), terms.color
    if terms.position is not None:
        if online:
            raise RefereeError("malformed", "An online match starts from the opening position.")
        game = read_id(terms.position)
        if game.actor is None:
            raise RefereeError("malformed", "That game is already over.")
        match, color = Match.of(game), game.actor
    if (match.length or 0) > MAX_PRESET_LENGTH:
        raise RefereeError("malformed", f"A match is played to {MAX_PRESET_LENGTH} points at most.")
    if terms.clock and not (online and match.length):
        raise RefereeError("malformed", "Only an online match with a length can have a clock.")
    if terms.rated and not (online and match.length):
        raise RefereeError("malformed", "Only an online match with a length can be rated.")
    if terms.days and not (online and match.length):
        raise RefereeError("malformed", "Only an online match with a length can have days a move.")
    if terms.days and terms.clock:
        raise RefereeError("malformed", "A match has a clock or days for each move, not both.")
    if (terms.public or terms.challenged) and not online:
        raise RefereeError("malformed", "Only an online match can be offered to others.")
    if terms.public and terms.challenged:
        raise RefereeError("malformed", "A challenge is for the lobby or for one player, not both.")
    seats = {color: log.Seat(name=terms.name, player=player)}
    if terms.mode == "computer":
        seats[color.opponent] = log.Seat(level=terms.level)
    elif terms.mode == "device":
        seats[color.opponent] = log.Seat(name=terms.opponent_name, player=player)
    return log.Setup(
        mode=terms.mode,
        length=match.length,
        rules=match.rules,
        seats=seats,
        clock=terms.clock,
        position=terms.position,
        rated=terms.rated,
        days=terms.days,
        public=terms.public,
    )


def joining(state: MatchState, seat: log.Seat) -> log.Entry | None:
    if seat.player and state.colors_of(seat.player):
        return None
    if state.status != "inviting":
        raise RefereeError("seat_taken", "This invitation is no longer open.")
    (host,) = state.seats
    return log.Seated(color=host.opponent, seat=seat)


def declining(state: MatchState) -> log.Entry:
    if state.status != "inviting":
        raise RefereeError("seat_taken", "This invitation is no longer open.")
    (host,) = state.seats
    return called_off(host.opponent)


def leaving(state: MatchState, player: str) -> log.Entry | None:
    """Of a player who takes the match off their list."""
    color = _own_color(state, player)
    if state.is_online and (state.status == "playing" or (state.setup.event and not state.result)):
        message = "Your opponent is waiting. Finish or concede the match first."
        raise RefereeError("illegal", message)
    return None if state.result else called_off(color)


def expiring(state: MatchState) -> log.Entry | None:
    return called_off(None) if state.status in ("inviting", "seeding") else None


def pledging(state: MatchState, player: str, digest: str) -> log.Entry | None:
    """None for a repeat."""
    index = _share_of(state, player)
    if state.shares[index].pledge is not None:
        return None
    _expect_seeding(state)
    return log.Pledged(share=index, digest=digest)


def unpledging(state: MatchState, player: str) -> log.Entry | None:
    """Of an account whose page has closed, so that another of its devices can pledge instead.

    Once the opponent has pledged too, their randomness may be on its way, and both pledges stand.
    """
    colors = state.colors_of(player)
    if state.result or state.head >= MAX_ENTRIES or not (colors and state.seats[colors[0]].account):
        return None
    own, other = state.shares[index := _share_of(state, player)], state.shares[index - 1]
    return log.Unpledged(share=index) if own.pledge and not (own.entropy or other.pledge) else None


def contributing(state: MatchState, player: str, entropy: str) -> log.Entry | None:
    """None for a repeat. Online, both players pledge before either shows anything.

    In correspondence each gives theirs when they come, since the two may never meet.
    """
    index = _share_of(state, player)
    share = state.shares[index]
    if share.entropy is not None:
        return None
    _expect_seeding(state)
    must_have_pledged = (share,) if state.setup.days else state.shares
    if state.is_online and not all(each.pledge for each in must_have_pledged):
        raise RefereeError("illegal", "Both players pledge before either contributes.")
    if share.pledge and share.pledge != dice.digest(entropy):
        raise RefereeError("illegal", "That is not the randomness that you pledged.")
    return log.Contributed(share=index, entropy=entropy)


def ticketing(state: MatchState, player: str, fingerprint: str, now: int) -> log.Entry:
    color = _own_color(state, player)
    if not state.is_online or state.status != "playing" or state.head >= MAX_ENTRIES:
        raise RefereeError("illegal", "A seat can be moved only during an online match.")
    if state.seats[color].account:
        raise RefereeError("illegal", "This seat stays with your account. Sign in there instead.")
    return log.Ticketed(color=color, fingerprint=fingerprint, expires=now + TICKET_MILLISECONDS)


def moving(state: MatchState, seat: log.Seat, fingerprint: str, now: int) -> log.Entry:
    """A guest takes over the seat's name."""
    if state.result:
        raise RefereeError("illegal", "The match is over, so its seats stay where they are.")
    for issued in state.tickets:
        if secrets.compare_digest(issued.fingerprint, fingerprint) and now < issued.expires:
            if state.seats[issued.color.opponent].player == seat.player:
                raise RefereeError("seat_taken", "This browser already has the other seat.")
            if not seat.account:
                seat = log.Seat(name=state.seats[issued.color].name, player=seat.player)
            return log.Seated(color=issued.color, seat=seat)
    raise RefereeError("not_found", "This link has been used, or has expired.")


def _own_color(state: MatchState, player: str) -> Color:
    if not (colors := state.colors_of(player)):
        raise RefereeError("forbidden", "You have no seat in this match.")
    return colors[0]


def _share_of(state: MatchState, player: str) -> int:
    if not (colors := state.colors_of(player)):
        raise RefereeError("forbidden", "Only the players add to the dice.")
    return int(state.is_online and colors[0] is Color.BLACK)


def _expect_seeding(state: MatchState) -> None:
    if state.status != "seeding" and not (state.setup.days and state.status == "inviting"):
        message = "The dice are seeded once both seats are taken, and only then."
        raise RefereeError("illegal", message)
