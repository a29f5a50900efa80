import pytest

from barpoint.course import load_course


def steps(wanted):
    """Runs a test on each of the course's steps that is `wanted`."""
    return pytest.mark.parametrize(
        "step",
        [
            pytest.param(step, id=f"{name}-{number}")
            for name, lesson in load_course().lessons.items()
            for number, step in enumerate(lesson.steps, 1)
            if wanted(step)
        ],
    )
