"""What every reader makes of a file, and the one replay that turns it into a record.

Files leave things out (takes after beavers, empty plays, which game is the Crawford game) and hold
things that the rules forbid. All of that is settled here, so that every format reads alike.
"""

from contextlib import suppress
from dataclasses import dataclass, field, replace

from barpoint.errors import BarpointError
from barpoint.formats.limits import MAX_GAMES, MAX_TEXT, MatchFileError, check_count
from barpoint.formats.record import (
    Event,
    GameRecord,
    IllegalPlay,
    MatchInfo,
    MatchRecord,
    SetUp,
    advance,
    replayed,
)
from barpoint.rules import (
    BAR,
    OFF,
    Beaver,
    ByColor,
    Color,
    Crawford,
    Cube,
    Double,
    Game,
    IllegalPlayError,
    Open,
    Phase,
    Play,
    Position,
    Raccoon,
    Resign,
    Roll,
    Rules,
    Take,
)
from barpoint.rules.notation import read_hops
from barpoint.rules.position import moved
from barpoint.rules.step import point_name

_GALAXY_STAKE_CAPS = (4, 8, 16)
_CUBE_OFFERS = (Phase.DOUBLED, Phase.BEAVERED, Phase.RACCOONED)


@dataclass(frozen=True, slots=True)
class Layout:
    """A set-up in a file. The entry's player, if it has one, is on roll."""

    board: Position | None = None
    """Seen by White."""
    cube_value: int | None = None
    cube_owner: Color | None = None
    moves_cube: bool = False


@dataclass(frozen=True, slots=True)
class Entry:
    where: str
    player: Color | None
    content: Event | Layout | str | Position
    """A play is its notation, or the position that it left with the opponent on roll."""


@dataclass
class GameTranscript:
    where: str
    score: ByColor[int]
    crawford: bool | None = None
    entries: list[Entry] = field(default_factory=list)
    stated: tuple[Color, int] | None = None

    def has(self, kind: type) -> bool:
        return any(isinstance(entry.content, kind) for entry in self.entries)

    @property
    def longest_cube_run(self) -> int:
        """1 for a double, 2 when one is beavered, 3 for a raccoon."""
        longest = run = 0
        for entry in self.entries:
            run = run + 1 if isinstance(entry.content, Double | Beaver | Raccoon) else 0
            longest = max(longest, run)
        return longest


@dataclass
class Transcript:
    players: ByColor[str]
    length: int | None
    games: list[GameTranscript]
    switches: dict[str, bool]
    """The fields of `Rules` that the file states."""
    info: MatchInfo


def replay(transcript: Transcript, most_actions: int) -> MatchRecord:
    if not transcript.games:
        raise MatchFileError("The file holds no game.")
    check_count(len(transcript.games), MAX_GAMES, "games")
    check_count(sum(len(game.entries) for game in transcript.games), most_actions, "actions")
    length = None if _is_galaxy_money_game(transcript) else transcript.length
    rules = _rules(transcript, length)
    games = []
    for game, crawford in zip(transcript.games, _crawford_games(transcript), strict=True):
        try:
            start = Game(score=game.score, length=length, rules=rules, opened=False)
            if crawford and start.crawford is Crawford.AFTER:
                start = replace(start, crawford=Crawford.DURING)
        except BarpointError as error:
            raise MatchFileError(f"{game.where}: {error}") from None
        games.append(replay_game(start, game.entries, game.stated))
    info = transcript.info
    return MatchRecord(
        ByColor(*map(tidy, transcript.players)),
        transcript.length,
        rules,
        tuple(games),
        MatchInfo(tidy(info.event), tidy(info.round), tidy(info.site), tidy(info.date)),
    )


def replay_game(start: Game, entries: list[Entry], stated: tuple[Color, int] | None) -> GameRecord:
    table = _Table(start)
    for entry in entries:
        try:
            table.enter(entry)
        except BarpointError as error:
            raise MatchFileError(f"{entry.where}: {error}") from None
    if stated and table.game.phase in (Phase.BEAVERED, Phase.RACCOONED):
        table.add(Take())
    # Text cannot tell a blocked roll before a resignation from an unplayed one.
    unplayed = stated and table.game.phase is Phase.MOVE
    if unplayed and isinstance(blocked := _read_play(table.game, ""), Play):
        table.add(blocked)
    result = table.game.result
    if result and stated == (result.winner, result.points):
        stated = None
    return replayed(table.states, table.events, stated)


def tidy(text: str) -> str:
    """Users' text on one line, without control characters."""
    kept = "".join(c if c.isprintable() or c in "\u200c\u200d" else " " for c in text[:MAX_TEXT])
    return " ".join(kept.split())


def _is_galaxy_money_game(transcript: Transcript) -> bool:
    """Backgammon Galaxy heads a lone money game with the cap on its stake, as if a match length."""
    game = transcript.games[0]
    return (
        "galaxy" in transcript.info.site.lower()
        and transcript.length in _GALAXY_STAKE_CAPS
        and len(transcript.games) == 1
        and game.score == ByColor(0, 0)
        and game.stated is not None
        and game.stated[1] < (transcript.length or 0)
    )


def _crawford_games(transcript: Transcript) -> list[bool]:
    """As stated, or else the first game that starts with one player a point short."""
    flags, passed = [], False
    for game in transcript.games:
        short = sum(points + 1 == transcript.length for points in game.score)
        flags.append(short == 1 and not passed if game.crawford is None else game.crawford)
        passed |= short > 0
    return flags


def _rules(transcript: Transcript, length: int | None) -> Rules:
    """The stated switches, and for the rest what the games show."""
    stated, games = transcript.switches, transcript.games
    cube = stated.get("cube", True)
    rules = Rules(
        cube=cube,
        gammons=stated.get("gammons", True),
        backgammons=stated.get("backgammons", True),
        crawford=False,
    )
    if length is not None:
        flagged = zip(games, _crawford_games(transcript), strict=True)
        ignored = any(crawford and game.has(Double) for game, crawford in flagged)
        return replace(rules, crawford=stated.get("crawford", not ignored))
    if not cube:
        return rules
    run = max(game.longest_cube_run for game in games)
    # Money play has the Jacoby rule unless the file says otherwise or a gammon counted undoubled.
    undoubled_gammon = any(g.stated and g.stated[1] > 1 and not g.has(Double) for g in games)
    return replace(
        rules,
        jacoby=stated.get("jacoby", not undoubled_gammon),
        beavers=stated.get("beavers", False) or run > 1,
        raccoons=run > 2,
    )


class _Table:
    """A game being replayed."""

    def __init__(self, start: Game) -> None:
        self.states = [start]
        self.events: list[Event] = []

    @property
    def game(self) -> Game:
        return self.states[-1]

    def add(self, event: Event) -> None:
        self.states.append(advance(self.game, event))
        self.events.append(event)

    def enter(self, entry: Entry) -> None:
        player, content = entry.player, entry.content
        if isinstance(content, Layout):
            self._lay_out(player, content)
        elif player is None or isinstance(content, Resign):
            assert not isinstance(content, str | Position)
            self.add(content)
        elif isinstance(content, Roll):
            self._roll(player, content)
        elif isinstance(content, str | Position):
            self._expect(player)
            self.add(_read_play(self.game, content))
        elif isinstance(content, Double | Beaver) and self.game.phase in _CUBE_OFFERS:
            self._expect(player)
            self.add(Beaver() if self.game.phase is Phase.DOUBLED else Raccoon())
        else:
            if isinstance(content, Double):
                self._hand_turn_to(player)
            self._expect(player)
            self.add(content)

    def _expect(self, player: Color) -> None:
        if self.game.actor is player.opponent:
            seat = "first" if player is Color.WHITE else "second"
            raise MatchFileError(f"The {seat} player acts out of turn.")

    def _roll(self, player: Color, roll: Roll) -> None:
        if self.game.phase is Phase.OPENING and not roll.is_double:
            dice = (roll.high, roll.low)
            self.add(Open(*(dice if player is Color.WHITE else dice[::-1])))
        elif (self.game.turn, self.game.dice) != (player, roll):
            if self.game.phase in _CUBE_OFFERS:
                self.add(Take())
            self._hand_turn_to(player)
            self._expect(player)
            self.add(roll)

    def _hand_turn_to(self, player: Color) -> None:
        """Supply what files leave out between one player's roll and the other's."""
        if self.game.phase is Phase.OPENING:
            self._set_up(_with_turn(self.game, player))
        if self.game.turn is player:
            return
        if self.game.phase is Phase.MOVE:
            self.add(_read_play(self.game, ""))
        elif self.game.phase is Phase.ROLL and _is_closed_out(self.game.position):
            self._set_up(_with_turn(self.game, player))

    def _lay_out(self, player: Color | None, layout: Layout) -> None:
        game = self.game
        board = layout.board
        if game.phase is Phase.MOVE and board and player is game.turn.opponent:
            self.add(_read_play(game, board if player is Color.WHITE else board.flipped()))
            game = self.game
        elif board:
            position = board if game.turn is Color.WHITE else board.flipped()
            game = replace(game, position=position, opened=True)
        if player and game.opened and player is not game.turn:
            game = _with_turn(game, player)
        owner = layout.cube_owner if layout.moves_cube else game.cube.owner
        game = replace(game, cube=Cube(layout.cube_value or game.cube.value, owner))
        if game != self.game:
            self._set_up(game)

    def _set_up(self, game: Game) -> None:
        if self.game.result:
            raise MatchFileError("The game is over.")
        if self.events and isinstance(self.events[-1], SetUp):
            del self.events[-1], self.states[-1]
        if self.events:
            self.add(SetUp(game))
        else:
            self.states = [game]


def _with_turn(game: Game, player: Color) -> Game:
    position = game.position_for(player)
    return replace(game, position=position, turn=player, dice=None, opened=True, cube_offers=0)


def _is_closed_out(position: Position) -> bool:
    return position.mover[BAR] > 0 and min(position.opponent[1:7]) > 1


def _read_play(game: Game, written: str | Position) -> Play | IllegalPlay:
    if game.dice is None or game.phase is not Phase.MOVE:
        raise MatchFileError("A play has no roll before it.")
    position, roll = game.position, game.dice
    if isinstance(written, Position):
        legal = next((play for play in position.plays(roll) if play.result == written), None)
        return legal or IllegalPlay(written, _difference(position, written.flipped()))
    if len(written) > MAX_TEXT:
        raise MatchFileError(f"A play is longer than {MAX_TEXT} characters.")
    hops = read_hops(written)
    # One hop to a die is by far the commonest way to write a play, and keeps the steps' order.
    for dice in dict.fromkeys([roll.dice, roll.dice[::-1]]):
        steps = [(source, die) for (source, _), die in zip(hops, dice, strict=False)]
        if [(source, max(source - die, OFF)) for source, die in steps] == hops:
            with suppress(IllegalPlayError):
                return Play.from_steps(steps, position, roll)
    with suppress(IllegalPlayError):
        return Play.parse(written, position, roll)
    board = moved(position, hops) or moved(position, sorted(hops, reverse=True))
    if board is None:
        raise MatchFileError(
            f"{tidy(written)[:60]} cannot be played with {roll}: it takes a checker from an empty "
            "point, or lands on the opponent's."
        )
    return IllegalPlay(board.flipped(), _notation(hops))


def _difference(before: Position, after: Position) -> str:
    """Notation for a play of which only the result is known."""
    changes = [(point, after.mover[point] - before.mover[point]) for point in range(BAR, -1, -1)]
    sources = [point for point, change in changes for _ in range(-change)]
    targets = [point for point, change in changes for _ in range(change)]
    return _notation(list(zip(sources, targets, strict=True)))


def _notation(hops: list[tuple[int, int]]) -> str:
    return " ".join(f"{point_name(source)}/{point_name(target)}" for source, target in hops)
