"""Replaying one game of another program's file, as far as it can be followed."""

from dataclasses import dataclass, field

from barpoint.formats.limits import MatchFileError
from barpoint.formats.record import (
    Comment,
    GameRecord,
    IllegalPlay,
    OddityKind,
    Repair,
    replayed,
)
from barpoint.formats.replay.results import settled_result
from barpoint.formats.replay.table import Table
from barpoint.formats.replay.transcript import GameTranscript
from barpoint.formats.text import tidy, tidy_comment
from barpoint.rules import ByColor, Game, Open, Phase, Roll

# A player at a real board overlooks a play once or twice. More blanks than that are a program's.
_MOST_OVERSIGHTS = 2


@dataclass
class Reading:
    written: GameTranscript
    table: Table
    fault: str | None = None
    events_by_entry: list[int] = field(default_factory=lambda: [0])
    """How many events there were before the first entry, and after each."""

    @property
    def is_broken(self) -> bool:
        """It stopped at an error, not merely at a play that was left out or after the end."""
        return bool(self.fault) and not self.table.blanks and not self.table.game.result

    @property
    def flaws(self) -> tuple[bool, int]:
        return bool(self.fault), sum(isinstance(event, IllegalPlay) for event in self.table.events)

    def record(self, next_score: ByColor[int] | None) -> GameRecord:
        table = self.table
        stated, correction = settled_result(self.written, table.game, next_score)
        if stated and not self.written.winner and not self.fault:
            table.finish(stated[0])
        repairs = [Repair(OddityKind.GUESSED_PLAY, index) for index in table.guesses]
        if self.fault:
            repairs.append(Repair(OddityKind.SKIPPED, detail=tidy(self.fault)))
        if correction:
            repairs.append(Repair(OddityKind.CORRECTED_RESULT, detail=correction))
        return replayed(table.states, table.events, stated, tuple(repairs), self._comments())

    def _comments(self) -> tuple[Comment, ...]:
        events, texts = self.table.events, dict[int, list[str]]()
        for entries, text in self.written.comments:
            count = min([*self.events_by_entry[entries : entries + 1], len(events)])
            # What is said of a roll belongs to its play, which may have been supplied later.
            if 0 < count < len(events) and isinstance(events[count - 1], Open | Roll):
                count += 1
            texts.setdefault(count, []).append(text)
        joined = ((count, tidy_comment("\n".join(texts[count]))) for count in sorted(texts))
        return tuple(Comment(count - 1 if count else None, text) for count, text in joined if text)


def read_game(start: Game, written: GameTranscript) -> Reading:
    reading = _read(written, Table(start, fills_blanks=True))
    if reading.table.blanks and any(reading.flaws):
        literal = _read(written, Table(start))
        if not literal.fault and len(literal.table.blanks) <= _MOST_OVERSIGHTS:
            reading = min(reading, literal, key=lambda each: each.flaws)
    if reading.fault:
        _keep_what_is_certain(reading.table)
    return reading


def _read(written: GameTranscript, table: Table) -> Reading:
    reading = Reading(written, table, written.fault)
    is_whole = written.entries and written.winner and not written.fault
    before_result = written.entries[-1] if is_whole else None
    for entry in written.entries:
        # A resignation often leaves a last play that is cut short or impossible.
        is_play = isinstance(entry.content, str) and table.game.phase is Phase.MOVE
        may_be_junk = is_play and entry is before_result
        try:
            table.enter(entry)
        except MatchFileError as error:
            reading.fault = None if may_be_junk else str(error)
            break
        if may_be_junk and isinstance(table.events[-1], IllegalPlay) and not table.game.result:
            table.take_back_to(len(table.events) - 1)
        reading.events_by_entry.append(len(table.events))
    if written.winner and not reading.fault:
        table.finish(written.winner)
        if table.guesses and table.game.result and table.game.result.winner is not written.winner:
            reading.fault = f"{written.where}: No bear-off fits this game's blank plays."
    return reading


def _keep_what_is_certain(table: Table) -> None:
    """After a fault, every position since a guessed or missing play is in doubt."""
    illegal = [index for index, event in enumerate(table.events) if isinstance(event, IllegalPlay)]
    if doubtful := set(table.blanks) & {*table.guesses, *illegal}:
        table.take_back_to(min(doubtful))
