"""The coach's few sentences after a match, in the course's markup. They give no equities."""

from barpoint.analysis import Analysis, Moment
from barpoint.coach.debrief import MISTAKES_STUDIED, Balance, Habit, TurningPoint
from barpoint.coach.words import percent
from barpoint.course.contents import Course
from barpoint.i18n import Message
from barpoint.rules import Color, Double, Drop, Play, Roll

# A smaller swing, or one that only widens a lead, turns nothing.
_TURN = 0.10


def of_turning_point(found: TurningPoint | None, analysis: Analysis, you: Color) -> Message:
    if found is None:
        return Message("There was no single turning point.")
    moment = found.moment
    who = _you(moment, found.is_mistake) if moment.color is you else _them(moment, found.is_mistake)
    name = Message("The key moment")
    if moment.game.length is not None:
        before, after = (x if you is Color.WHITE else 1 - x for x in (found.before, found.after))
        if (before - 0.5) * (after - before) <= 0 and abs(after - before) >= _TURN:
            name = Message("The turning point")
        who = Message(
            "{event}: your chances went from {before} to {after}",
            event=who,
            before=_chance(before),
            after=_chance(after),
        )
    elif (found.after > found.before) == (you is Color.WHITE):
        who = Message("{event}, which swung the game your way", event=who)
    else:
        who = Message("{event}, which swung the game against you", event=who)
    if len(analysis.record.games) == 1:
        return Message("{moment} came when {event}.", moment=name, event=who)
    game = moment.place[0] + 1
    return Message("{moment} came in game {game}, when {event}.", moment=name, game=game, event=who)


def of_balance(found: Balance) -> Message:
    dice = Message("The dice were about even")
    if found.luck > 0:
        dice = Message("The dice favoured you")
    elif found.luck < 0:
        dice = Message("The dice favoured your opponent")
    play = Message("both sides' mistakes cost about the same")
    if found.skill > 0:
        play = Message("your mistakes cost less than your opponent's")
    elif found.skill < 0:
        play = Message("your mistakes cost more than your opponent's")
    both = Message("{dice}, and {play}", dice=dice, play=play)
    if found.luck * found.skill < 0:
        both = Message("{dice}, but {play}", dice=dice, play=play)
    if found.upset:
        return Message("{both}; the turns with most at stake decided the result.", both=both)
    if found.luck_outweighs is None:
        return Message("{both}.", both=both)
    if found.luck_outweighs:
        return Message("{both}: luck counted for more.", both=both)
    return Message("{both}: skill counted for more.", both=both)


def of_habit(found: Habit | None, mistakes: int, course: Course, language: str) -> Message:
    """`mistakes` is how many the review counts. The habit's name is that of its lesson."""
    if not mistakes:
        return Message("You made no errors or [blunders](blunder), so there is no habit to mend.")
    if found is None:
        return Message("No one habit lies behind your mistakes.")
    count = len(found.mistakes)
    share = Message("{count} of your {all} mistakes", count=count, all=mistakes)
    if mistakes == 1:
        share = Message("your only mistake")
    elif mistakes > MISTAKES_STUDIED:
        share = Message("{count} of your {all} worst mistakes", count=count, all=MISTAKES_STUDIED)
    habit = course.lessons[found.name].habit
    assert habit
    return Message(
        "**One habit to work on:** {habit} It would have helped with {share}.",
        habit=habit[language],
        share=share,
    )


def _you(moment: Moment, is_mistake: bool) -> Message:
    match moment.event:
        case Play(steps=()):
            return Message("you rolled {roll} and could not move", roll=_roll(moment))
        case _ if not is_mistake:
            return Message("you rolled {roll}", roll=_roll(moment))
        case Play():
            return Message("you misplayed a {roll}", roll=_roll(moment))
        case Roll():
            return Message("you missed a [double](double)")
        case Double():
            return Message("you were wrong to [double](double)")
        case Drop():
            return Message("you [passed](take) a double that was worth taking")
        case _:
            return Message("you gave the wrong answer to a [double](double)")


def _them(moment: Moment, is_mistake: bool) -> Message:
    match moment.event:
        case Play(steps=()):
            return Message("your opponent rolled {roll} and could not move", roll=_roll(moment))
        case _ if not is_mistake:
            return Message("your opponent rolled {roll}", roll=_roll(moment))
        case Play():
            return Message("your opponent misplayed a {roll}", roll=_roll(moment))
        case Roll():
            return Message("your opponent missed a [double](double)")
        case Double():
            return Message("your opponent was wrong to [double](double)")
        case Drop():
            return Message("your opponent [passed](take) a double that was worth taking")
        case _:
            return Message("your opponent gave the wrong answer to a [double](double)")


def _roll(moment: Moment) -> str:
    assert moment.game.dice
    return f"{moment.game.dice.high}-{moment.game.dice.low}"


def _chance(chance: float) -> Message:
    """With a decimal where rounding would make a certainty of it."""
    return percent(chance, 1 if 0.0005 < min(chance, 1 - chance) < 0.005 else 0)
