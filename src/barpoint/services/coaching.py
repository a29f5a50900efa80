"""Advice with reasons: on any position, on a player's turn, and as a tutor before an action."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from barpoint import coach
from barpoint.evaluation import (
    BAD_CUBE,
    BLUNDER,
    CubeChoice,
    Evaluator,
    Judge,
    Limit,
    best_cube_choice,
    cube_options,
    reaches,
)
from barpoint.evaluation.redoubles import answers_to_redouble, as_a_double, open_after_redouble
from barpoint.formats import read_id
from barpoint.rules import Color, Game, PartialPlay, Phase, Play, Roll, Rules
from barpoint.services.errors import Refusal
from barpoint.services.help import Help
from barpoint.services.lanes import Lanes
from barpoint.services.matches.service import Matches, SeenMatch
from barpoint.services.players import PlayerId

if TYPE_CHECKING:
    from barpoint.coach import CubeAdvice, PlayAdvice

Steps = Sequence[tuple[int, int]]
"""A `(source, die)` pair for each step."""

_USUAL = Limit()


@dataclass(frozen=True)
class Advice:
    game: Game
    given: "PlayAdvice | CubeAdvice"
    choice: CubeChoice | None = None
    """The best answer to a beaver or a raccoon, for which there are figures but no reasons."""


@dataclass(frozen=True)
class Objection:
    advice: Advice
    loss: float


@dataclass(frozen=True)
class Shown:
    """One of a reason's rolls, played in `game`: the board that `after` leaves."""

    after: Play | None
    game: Game
    roller: Color
    play: Play


class Coaching:
    def __init__(self, lanes: Lanes, matches: Matches, rule: Help) -> None:
        self._lanes, self._matches, self._help = lanes, matches, rule

    async def explain(
        self,
        player: PlayerId,
        position_id: str,
        language: str,
        *,
        played: str | None,
        answering: bool,
        plies: int,
    ) -> Advice:
        """For the analysis board. A search deeper than the usual one goes to the large judge."""
        game = read_id(position_id)
        await self._help.allow_on_position(player, game)
        play = None
        if game.dice and played is not None:
            play = Play.parse(played, game.position, game.dice)
        if answering and game.phase is Phase.ROLL:
            game = game.double()
        limit = Limit(plies, judge=Judge.LARGE if plies > _USUAL.depth else Judge.DEFAULT)
        return await self._lanes.hint(lambda engine: advise(engine, game, play, language, limit))

    async def show(
        self,
        player: PlayerId,
        position_id: str,
        rules: Rules,
        plays: Sequence[str],
        roll: Roll,
        *,
        own: bool,
        hitting: bool,
    ) -> list[Shown]:
        """The roll after each of the plays, or without any, on the board as it stands."""
        game = replace(read_id(position_id), rules=rules)
        if bool(plays) != bool(game.dice):
            raise Refusal("illegal", "Give plays for a position with dice, and none otherwise.")
        boards: list[tuple[Play | None, Game]] = [(None, game)]
        if game.dice:
            made = [Play.parse(play, game.position, game.dice) for play in plays]
            boards = [(play, game.play(play)) for play in made]
        boards = [(after, board) for after, board in boards if not board.result]
        for _, board in boards:
            await self._help.allow_on_position(player, board)
        advised = game.actor or game.turn
        roller = advised if own else advised.opponent

        def shown(engine: Evaluator, after: Play | None, board: Game) -> Shown:
            play = coach.play_out(engine, game, after, roll, own=own, hitting=hitting)
            return Shown(after, board, roller, play)

        return await self._lanes.hint(lambda engine: [shown(engine, *each) for each in boards])

    async def teach(
        self, player: PlayerId, match: SeenMatch, seq: int, steps: Steps, language: str
    ) -> Advice:
        """On the player's turn, with the `steps` entered so far."""
        game = await self._own_turn(player, match, seq)
        entered = begun(game, steps) if steps else None
        await self._note_help(match)
        return await self._lanes.hint(lambda engine: advise(engine, game, entered, language))

    async def check(
        self,
        player: PlayerId,
        match: SeenMatch,
        seq: int,
        intended: Steps | CubeChoice,
        language: str,
    ) -> Objection | None:
        """The tutor's word on what the player is about to do."""
        game = await self._own_turn(player, match, seq)
        if not isinstance(intended, CubeChoice):
            play = begun(game, intended).finish()
            await self._note_help(match)
            return await self._lanes.hint(lambda e: _object_to_play(e, game, play, language))
        if intended not in (open_after_redouble(game) or CubeChoice.open_in(game)):
            raise Refusal("illegal", "The cube does not give you that choice now.")
        await self._note_help(match)
        return await self._lanes.hint(lambda e: _object_to_cube(e, game, intended, language))

    async def _own_turn(self, player: PlayerId, match: SeenMatch, seq: int) -> Game:
        await self._help.allow_in_match(player, match)
        if seq != match.seq:
            raise Refusal("stale", "The match has moved on.")
        if match.finished or match.game.actor not in match.you:
            raise Refusal("illegal", "The coach advises only on your own turn.")
        return match.game

    async def _note_help(self, match: SeenMatch) -> None:
        assert match.game.actor
        await self._matches.note_help(match, match.game.actor)


def advise(
    engine: Evaluator,
    game: Game,
    played: Play | PartialPlay | None,
    language: str,
    limit: Limit = _USUAL,
) -> Advice:
    """On the play where there are dice, and otherwise on the cube."""
    if game.dice:
        return Advice(
            game, coach.explain_play(engine, game, played, limit=limit, language=language)
        )
    if open_after_redouble(game):
        return _on_redouble(engine, game, limit)[0]
    return Advice(game, coach.explain_cube(engine, game, limit=limit, language=language))


def _object_to_play(engine: Evaluator, game: Game, play: Play, language: str) -> Objection | None:
    advice = coach.explain_play(engine, game, play, language=language)
    loss = advice.loss if advice.played is advice.rival else 0.0
    return Objection(Advice(game, advice), loss) if reaches(loss, BLUNDER) else None


def _object_to_cube(
    engine: Evaluator, game: Game, choice: CubeChoice, language: str
) -> Objection | None:
    if open_after_redouble(game):
        redoubled, worth = _on_redouble(engine, game)
        loss = max(worth.values()) - worth[choice]
        return Objection(redoubled, loss) if reaches(loss, BAD_CUBE) else None
    decision = engine.judge_cube(game)
    if choice is best_cube_choice(game, decision):
        return None
    options = cube_options(game, decision)
    loss = next(each for each in options if each.name == choice).loss_against(options[0])
    if not reaches(loss, BAD_CUBE):
        return None
    advice = coach.explain_cube(engine, game, decision=decision, language=language)
    return Objection(Advice(game, advice), loss)


def _on_redouble(
    engine: Evaluator, game: Game, limit: Limit = _USUAL
) -> tuple[Advice, dict[CubeChoice, float]]:
    on_roll = engine.judge_cube(replace(game, cube_offers=0), limit)
    worth = answers_to_redouble(game, on_roll)
    return Advice(game, coach.CubeAdvice(as_a_double(on_roll, worth), ()), next(iter(worth))), worth


def begun(game: Game, steps: Steps) -> PartialPlay:
    if game.dice is None:
        raise Refusal("illegal", "The dice have not been rolled.")
    partial = PartialPlay(game.position, game.dice)
    for source, die in steps:
        partial = partial.step(source, die)
    return partial
