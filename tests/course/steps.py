import pytest

from barpoint.course import load_course
from barpoint.course.fields import texts_in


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


def quoted(pattern, step):
    """The numbers of the pattern's first match in the step's English, or none."""
    found = pattern.search(" ".join(text.en for text in texts_in(step)))
    return tuple(map(int, found.groups())) if found else ()
