"""A lesson's steps in the shapes that pages draw."""

from barpoint.course import steps as lesson_steps
from barpoint.evaluation import CubeChoice
from barpoint.rules import Color
from barpoint.server.protocol import Side
from barpoint.server.protocol.course import (
    ChoiceTask,
    CubeTask,
    LessonStep,
    MatchScore,
    OptionView,
    PlayTask,
    TapTask,
    WrongPoint,
)
from barpoint.server.protocol.game import BoardView, CubeView, Tally
from barpoint.server.views import legal_steps, step_views


def step_view(step: lesson_steps.Step, language: str) -> LessonStep:
    cube = step.game.cube if step.has_cube else None
    match = step.match
    return LessonStep(
        text=step.text[language],
        ask=step.ask[language],
        board=BoardView(white=step.sides.white, black=step.sides.black),
        dice=(step.roll.high, step.roll.low) if step.roll else None,
        first_throw=step.first_throw,
        cube=CubeView.model_validate(cube, from_attributes=True) if cube else None,
        match=MatchScore(length=match.length, score=Tally(white=match.you, black=match.them))
        if match
        else None,
        marks=list(step.marks),
        path=list(step.path),
        task=_task_view(step, language),
    )


def _task_view(
    step: lesson_steps.Step, language: str
) -> TapTask | PlayTask | CubeTask | ChoiceTask:
    if isinstance(step, lesson_steps.ChoiceStep):
        return ChoiceTask(
            options=[
                OptionView(label=each.label[language], say=each.say[language], right=each.right)
                for each in step.option
            ]
        )
    hint, done = step.hint[language], step.done[language]
    if isinstance(step, lesson_steps.CubeStep):
        answer_word = "roll" if step.answer is CubeChoice.NO_DOUBLE else step.answer.value
        return CubeTask(choice=step.answer, answer=answer_word, hint=hint, done=done)
    if isinstance(step, lesson_steps.PlayStep):
        answer = step.right_plays[0]
        return PlayTask(
            legal=legal_steps(answer.position, answer.roll),
            answer=step_views(answer),
            shows_answer=step.arrows,
            hint=hint,
            done=done,
        )
    puts: Side | None = None
    if isinstance(step, lesson_steps.PlaceStep):
        points = [point for point, count in step.put.items() for _ in range(count)]
        needed, puts = len(points), Color.WHITE if step.side == "you" else Color.BLACK
    else:
        points, needed = list(step.answers), len(step.answers) if step.every else 1
    misses = [WrongPoint(at=list(miss.at), say=miss.say[language]) for miss in step.miss]
    return TapTask(points=points, needed=needed, puts=puts, misses=misses, hint=hint, done=done)
