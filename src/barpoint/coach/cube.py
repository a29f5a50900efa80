"""Why to double or wait, and why to take or pass."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from barpoint import Crawford, Game, Phase
from barpoint.coach.assets import Asset, defences, hazards, race_lead, standing, threats
from barpoint.coach.board import OFF, Board, mirrored
from barpoint.coach.findings.race import gammons_count
from barpoint.coach.reasons import CLOSE, MOST_REASONS, Kind, Reason, spans_of
from barpoint.coach.turn import Rolls, Turn
from barpoint.coach.words import percent, percents, throws, ways
from barpoint.engine import CubeAction, CubeDecision, Engine, Limit
from barpoint.errors import BarpointError
from barpoint.i18n import Message, Plural

USUAL_TAKE_POINT = 0.25
# The score is worth a reason when it moves the take point this far.
SCORE_MATTERS = 0.04
MANY_GAMMONS = 0.2
EVEN = 0.025
# Assets lighter than this are beside the point.
SLIGHT = 0.05


@dataclass(frozen=True)
class CubeAdvice:
    decision: CubeDecision
    reasons: tuple[Reason, ...]


def explain_cube(
    engine: Engine,
    game: Game,
    *,
    decision: CubeDecision | None = None,
    limit: Limit | None = None,
    language: str = "en",
) -> CubeAdvice:
    """Advise the player on roll, or the opponent if a double awaits its answer.

    `decision` saves a search, if you already have `engine.judge_cube` for this game.
    """
    if game.phase not in (Phase.ROLL, Phase.DOUBLED):
        raise BarpointError("The cube can be explained only before a roll or after a double.")
    answering = game.phase is Phase.DOUBLED
    game = replace(game, cube_offers=0)
    decision = decision or engine.judge_cube(game, limit or Limit())
    case = CubeCase(game, decision, Turn(engine, game), answering)
    reasons = tuple(
        Reason(
            note.kind, spans_of(note.sentences, language), note.points, note.rolls, note.drawback
        )
        for note in case.notes()
    )
    return CubeAdvice(decision, reasons)


@dataclass(frozen=True)
class Note:
    """A reason that has not yet been put into a language."""

    kind: Kind
    sentences: tuple[Message, ...]
    points: tuple[int, ...] = ()
    rolls: Rolls = ()
    drawback: bool = False


def _note(kind: Kind, *sentences: Message) -> Note:
    return Note(kind, sentences)


@dataclass(frozen=True)
class CubeCase:
    """`game`, `turn` and the chances are the doubler's; "you" is the taker when `answering`."""

    game: Game
    decision: CubeDecision
    turn: Turn
    answering: bool

    def notes(self) -> list[Note]:
        if not self.answering and (rule := self._settled_by_rule()):
            return [rule]
        verdict = self._answer() if self.answering else self._verdict()
        score, close = [*self._score()], [*self._close()]
        if score and close:
            verdict = replace(verdict, sentences=verdict.sentences + close[0].sentences)
        ending = score or close
        if last_roll := [*self._last_roll()]:
            return [*last_roll, verdict, *ending]
        return [verdict, *self._facts()][: MOST_REASONS - len(ending)] + ending

    @property
    def _board(self) -> Board:
        return self.turn.board

    @property
    def _win(self) -> float:
        return self.decision.evaluation.chances.win

    def _away(self) -> tuple[int, int]:
        """The points that the doubler and the taker still need."""
        game = self.game
        assert game.length
        return game.length - game.score[game.turn], game.length - game.score[game.turn.opponent]

    def _settled_by_rule(self) -> Note | None:
        game = self.game
        if not game.may_double:
            return _note(Kind.DEAD_CUBE, _why_no_cube(game))
        if game.cube_is_dead:
            return _note(
                Kind.DEAD_CUBE,
                Message(
                    "The [cube is dead](dead-cube): winning this game already wins you the match, "
                    "so a double could only help them."
                ),
            )
        if not (game.length and self._away()[1] <= game.cube.value and self.decision.double):
            return None
        if game.crawford is Crawford.AFTER:
            return _note(
                Kind.POST_CRAWFORD,
                Message(
                    "After the [Crawford game](crawford), [double](double) at once. Any loss "
                    "costs you the match, so the double is free, and a win counts twice."
                ),
            )
        return _note(
            Kind.SCORE,
            Message(
                "Losing this game would lose you the match anyway, so a [double](double) "
                "costs nothing, and a win counts twice."
            ),
        )

    def _verdict(self) -> Note:
        decision, win = self.decision, percent(self._win)
        if decision.action is CubeAction.TOO_GOOD:
            return self._too_good()
        if decision.action is CubeAction.DOUBLE_PASS:
            first = Message("You win {win} of games, so [double](double).", win=win)
            return _note(Kind.TAKE_POINT, first, self._their_answer())
        if decision.action is CubeAction.DOUBLE_TAKE:
            first = Message("You win {win} of games, enough to [double](double) here.", win=win)
            return _note(Kind.DOUBLING_WINDOW, first, self._their_answer())
        if abs(self._win - 0.5) < EVEN:
            sentence = Message(
                "The game is about even: you win {win}, so keep the stakes low.", win=win
            )
            return _note(Kind.DOUBLING_WINDOW, sentence)
        if self._win < 0.5:
            sentence = Message("You win only {win} of games, so keep the stakes low.", win=win)
            return _note(Kind.DOUBLING_WINDOW, sentence)
        first = Message("You win {win} of games, which is not yet enough here.", win=win)
        if self.game.length and self._away()[0] <= 2 * self.game.cube.value < self._away()[1]:
            second = Message("They would [take](take) and redouble at once, at no risk.")
        else:
            second = Message("They would [take](take), and then only they could use the cube.")
        return _note(Kind.DOUBLING_WINDOW, first, second)

    def _too_good(self) -> Note:
        chances = self.decision.evaluation.chances
        if chances.win_gammon >= 0.01 and gammons_count(self.game, self.game.turn):
            sentence = Message(
                "You are [too good](too-good) to double. They would pass, but by playing on "
                "you win a [gammon](gammon) {chance} of the time.",
                chance=percent(chances.win_gammon),
            )
        else:
            sentence = Message(
                "They would pass, but there is no hurry: you risk almost nothing by rolling, "
                "and can still [double](double) later."
            )
        return _note(Kind.TOO_GOOD, sentence)

    def _their_answer(self) -> Message:
        chance, needed = percents(1 - self._win, self.decision.take_point)
        if self.decision.take:
            return Message(
                "They should [take](take): they win {chance} and [need](take-point) only {needed}.",
                chance=chance,
                needed=needed,
            )
        return Message(
            "They should pass: they win {chance} and would [need](take-point) {needed}.",
            chance=chance,
            needed=needed,
        )

    def _answer(self) -> Note:
        chance, needed = percents(1 - self._win, self.decision.take_point)
        if self.decision.take:
            first = Message(
                "You win {chance} of games, and [need](take-point) only {needed} to [take](take).",
                chance=chance,
                needed=needed,
            )
        else:
            first = Message(
                "You win only {chance} of games, and would [need](take-point) {needed} to "
                "[take](take).",
                chance=chance,
                needed=needed,
            )
        shift = self.decision.take_point - USUAL_TAKE_POINT
        if any(self._score()) or abs(shift) < 0.015:
            return _note(Kind.TAKE_POINT, first)
        if shift > 0 and self._gammon_chance() >= 0.1:
            second = Message("The basic figure is 25%; the risk of a [gammon](gammon) raises it.")
        elif shift < 0 and not self.game.length:
            second = Message("The basic figure is 25%; owning the [cube](cube) lowers it.")
        else:
            second = Message("The basic figure is 25%, before gammons, redoubles and the score.")
        return _note(Kind.TAKE_POINT, first, second)

    def _last_roll(self) -> Iterator[Note]:
        board = self._board
        rolls = self.turn.can(self.turn.bears_off(15 - board.mine[OFF]))
        # Any roll bears off a lone checker from the three lowest points, or two from the ace point.
        they_finish = board.other.pips <= 2 or (board.other.pips == 3 == board.other.rearmost)
        if board.contact or not they_finish or not 0 < ways(rolls) < 36:
            return
        if self.answering:
            sentence = Message(
                "This is the last roll: they win with {rolls}.", rolls=throws(ways(rolls))
            )
        else:
            sentence = Message(
                "This is the last roll: you win with {rolls}.", rolls=throws(ways(rolls))
            )
        yield Note(Kind.LAST_ROLL, (sentence,), rolls=rolls)

    def _close(self) -> Iterator[Note]:
        decision = self.decision
        if self.answering:
            if abs(decision.double_take - decision.double_pass) < CLOSE:
                yield _note(Kind.CLOSE, Message("Taking and passing are about equal."))
        elif abs(min(decision.double_take, decision.double_pass) - decision.no_double) < CLOSE:
            yield _note(Kind.CLOSE, Message("Doubling and waiting are about equal."))

    def _score(self) -> Iterator[Note]:
        """The score, when it moves the doubling point, or a take point that is near."""
        decision = self.decision
        if not self.game.length or decision.action is CubeAction.TOO_GOOD:
            return
        doubler, taker = self._away()
        if (
            decision.action is CubeAction.DOUBLE_TAKE
            and not self.answering
            and taker <= 2 * self.game.cube.value
        ):
            sentence = Message(
                "The score lets you double early: any win would then give them the match, "
                "so their gammons and redoubles count for nothing."
            )
            yield _note(Kind.SCORE, sentence)
            return
        shift = decision.score_take_point - USUAL_TAKE_POINT
        is_outweighed = shift < 0 and decision.take_point > USUAL_TAKE_POINT
        is_near = abs(1 - self._win - decision.take_point) < 0.12
        if abs(shift) < SCORE_MATTERS or is_outweighed or not is_near:
            return
        needed = percent(decision.score_take_point)
        if self.answering:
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
        yield _note(Kind.SCORE, sentence)

    def _gammon_chance(self) -> float:
        """The doubler's gammons, if they would count once the double is taken."""
        counts = self.game.may_double and gammons_count(self.game.double().take(), self.game.turn)
        return self.decision.evaluation.chances.win_gammon if counts else 0.0

    def _facts(self) -> list[Note]:
        """The weightiest assets of the side that the verdict favours, and one of the other's."""
        board, decision = self._board, self.decision
        if not board.contact:
            return [*self._race()]
        doubler = [*standing(board, True), *threats(self.turn), *self._gammons()]
        taker = [*standing(board.other, False), *hazards(self.turn)]
        if self._win > 0.5:
            taker += defences(board.other)
        strong, defence = _weightiest(doubler), _weightiest(taker)
        if not decision.take or (decision.double and not self.answering):
            return [self._note_of(asset, of_doubler=True) for asset in strong]
        held = [self._note_of(asset, of_doubler=False) for asset in defence]
        if not strong or (self._win < 0.5 + EVEN and not decision.double):
            return held
        return [*held[:1], self._note_of(strong[0], of_doubler=True, drawback=True)]

    def _note_of(self, asset: Asset, of_doubler: bool, drawback: bool = False) -> Note:
        is_yours = of_doubler != self.answering
        fact = asset.yours if is_yours else asset.theirs
        sentence = (
            Message("True, {fact}.", fact=fact) if drawback else Message("{fact}.", fact=fact)
        )
        points = asset.points if is_yours else mirrored(asset.points)
        return Note(asset.kind, (sentence,), points, asset.rolls, drawback)

    def _gammons(self) -> Iterator[Asset]:
        chance = self._gammon_chance()
        if chance >= MANY_GAMMONS and self.decision.action is not CubeAction.TOO_GOOD:
            yield Asset(
                Kind.CUBE_GAMMONS,
                chance - 0.12,
                Message("you win a [gammon](gammon) {chance} of the time", chance=percent(chance)),
                Message("they win a [gammon](gammon) {chance} of the time", chance=percent(chance)),
            )

    def _race(self) -> Iterator[Note]:
        board = self._board
        you = board.other if self.answering else board
        left = {"n": 15 - you.mine[OFF], "m": 15 - you.theirs[OFF]}
        if all(side.pips <= 2.5 * (15 - side.mine[OFF]) for side in (board, board.other)):
            sentence = Message(
                "Checkers count for more than pips now: you have {n} left and they have {m}.",
                **left,
            )
            yield _note(Kind.CUBE_RACE, sentence)
            return
        yield _note(Kind.CUBE_RACE, *self._pips(you))
        waste = you.low_checkers - you.other.low_checkers
        if abs(left["n"] - left["m"]) >= 2:
            sentence = Message("You have {n} checkers left and they have {m}.", **left)
            yield _note(Kind.CUBE_RACE, sentence)
        elif abs(waste) >= 3:
            sentence = Message(
                "Checkers on the two lowest points waste pips: you have {n} there, they {m}.",
                n=you.low_checkers,
                m=you.other.low_checkers,
            )
            yield Note(Kind.CUBE_RACE, (sentence,), (1, 2) if waste > 0 else (23, 24))

    def _pips(self, you: Board) -> Iterator[Message]:
        board = self._board
        if you.lead:
            lead = race_lead(you, 1).yours if you.lead > 0 else race_lead(you.other, 1).theirs
            yield Message("{fact}.", fact=lead)
        else:
            yield Message("The [race](race) is level, at {n} [pips](pip) each.", n=you.pips)
        if board.lead > 0 and self._follows_rule_of_thumb():
            yield Message(
                "That is {share}: in a long race, about 8% is a double and over 12% a pass.",
                share=percent(board.lead / board.pips),
            )
        elif abs(board.lead) <= 4:
            yield Message("Rolling first is worth about 4 pips.")

    def _follows_rule_of_thumb(self) -> bool:
        share = round(100 * self._board.lead / self._board.pips)
        expected = (share >= 8, share <= 12)
        return self._board.pips >= 60 and expected == (self.decision.double, self.decision.take)


def _weightiest(assets: list[Asset]) -> list[Asset]:
    return sorted((a for a in assets if a.weight >= SLIGHT), key=lambda asset: -asset.weight)


def _match_points(count: int) -> Message:
    return Plural("{n} point", "{n} points", n=count)


def _why_no_cube(game: Game) -> Message:
    if not game.rules.cube or game.length == 1:
        return Message("This game is played without the [cube](cube).")
    if game.crawford is Crawford.DURING:
        return Message("Nobody may double in the [Crawford game](crawford).")
    if game.cube.owner is game.turn.opponent:
        return Message("They own the [cube](cube), so only they may double.")
    return Message("The [cube](cube) can go no higher.")
