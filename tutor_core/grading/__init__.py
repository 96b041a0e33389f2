"""Setting, grading and reporting on a class's self-test. See docs/grading.md."""

from tutor_core.grading.assignment import assign
from tutor_core.grading.run import grade

__all__ = ["assign", "grade"]
