"""Setting, grading and reporting on a class's work. See docs/grading.md.

``handout`` sets the work. ``grade``, in ``scoring.pipeline``, reads it with ``collect``, marks it
with the rest of ``scoring``, and writes the results with ``reports``.
"""

from tutor_kit.grading.handout.homework import assign
from tutor_kit.grading.scoring.pipeline import grade

__all__ = ["assign", "grade"]
