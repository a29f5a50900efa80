"""The beginners' course and the rules reference, read from the files in `data/`."""

from barpoint.course.contents import Course, CourseError, load_course

__all__ = ["Course", "CourseError", "load_course"]
