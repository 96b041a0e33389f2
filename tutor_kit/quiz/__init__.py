"""Reading a typed answer, marking it exactly, and naming the mistake. It holds no question.

Start at ``Problem.check``. docs/architecture.md follows an answer through the modules.
"""

from tutor_kit.quiz.browser_scripts import marker_settings, marking_data
from tutor_kit.quiz.marking import Verdict
from tutor_kit.quiz.problem import Problem
from tutor_kit.quiz.question import Numbers, Question

__all__ = ["Numbers", "Problem", "Question", "Verdict", "marker_settings", "marking_data"]
