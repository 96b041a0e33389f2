"""A question with its numbers filled in: the prompt, the key, the mistakes and the solution."""

from __future__ import annotations

from functools import lru_cache
from html import escape
from typing import Any

from tutor_core.exact import Step
from tutor_core.language import language, lookup, say
from tutor_core.typeset import prose, working
from tutor_kit.quiz.key import Key, Slip
from tutor_kit.quiz.marking import ROUNDED, Verdict, judge
from tutor_kit.quiz.question import REMEMBERED, Calculation, Question


class Problem:
    """Get one from ``pose`` or ``Problem.of``. Problems are shared, so treat them as read-only."""

    def __init__(self, question: Question, key: Key) -> None:
        self.question, self._key = question, key
        self.numbers, self.key = key.numbers, key.values
        self._solutions: dict[str, str] = {}

    @staticmethod
    def of(question: Question, numbers: Any) -> Problem:
        """Fill in numbers that may come from anyone's file. Unfit ones raise ``ValueError``."""
        return _problem(question, question.key_for(numbers))

    def check(self, text: str, lang: str | None = None) -> Verdict:
        """Mark a typed answer. No text makes this raise."""
        return _verdict(self, "" if text is None else str(text), language(lang))

    @property
    def slips(self) -> list[Slip]:
        """The mistakes that these numbers can show, with their values."""
        return self._key.slips

    @property
    def tells_mistakes_apart(self) -> bool:
        return self._key.tells_mistakes_apart

    @property
    def calculation(self) -> Calculation | None:
        """The call to ``exact`` that has these numbers, if any: what the calculator needs."""
        return self.question.calculation(self._key)

    @property
    def key_text(self) -> str:
        """An answer that is marked correct, or nothing for an open question."""
        return self.question.form.write(self.key)

    @property
    def mistakes(self) -> dict[str, str]:
        """For each mistake's name, an answer that shows it."""
        form = self.question.form
        return {
            mistake.name: form.write(self.key[: form.spans[mistake.step].start] + values)
            for mistake, values in reversed(self.slips)
            if mistake.name
        }

    def mistake_label(self, name: str, lang: str | None = None) -> str:
        """Return a few plain words for a name that a verdict gave."""
        if name == ROUNDED:
            return lookup("quiz.rounded", lang)
        return {mistake.name: mistake for mistake in self.question.mistakes}[name].label(lang)

    def prompt(self, lang: str | None = None) -> str:
        """Return the prompt as text with TeX between dollar signs, without the options."""
        return self.question.fill(self.question.prompt(lang), self.numbers)

    def prompt_html(self, lang: str | None = None) -> str:
        """Return the prompt, followed by the options if there are any."""
        options = "".join(f"<li>{prose(text(lang))}</li>" for text in self.question.form.options)
        listing = f'<ol class="tutor-options" type="A">{options}</ol>' if options else ""
        return f"<p>{prose(self.prompt(lang))}</p>{listing}"

    def hint_html(self, lang: str | None = None) -> str:
        """Return the hint, or nothing if there is none."""
        hint = self.question.hint(lang)
        return f"<p>{prose(hint)}</p>" if hint else ""

    def working(self, lang: str | None = None) -> list[tuple[str, tuple[str, ...]]]:
        """Return the solution's lines, each as a label and its formulas in TeX."""
        lines = [
            (lookup(s.label, lang), s.formulas) if isinstance(s, Step) else (s[0](lang), s[1:])
            for s in self.question.steps(self._key)
        ]
        words = self.question.fill(self.question.solution(lang), self.numbers)
        return [*lines, (words, ())] if words else lines

    def solution_html(self, lang: str | None = None) -> str:
        """Return the working in exact steps, and then the answer if there is a key."""
        lang = language(lang)
        if lang not in self._solutions:
            lines = self.working(lang)
            answer = say("quiz.answer", lang, answer=self.question.form.write(self.key, lang))
            self._solutions[lang] = (
                working((label, formulas) for label, formulas in lines if formulas)
                + "".join(f"<p>{prose(label)}</p>" for label, formulas in lines if not formulas)
                + (f"<p><strong>{escape(answer)}</strong></p>" if self.key else "")
            )
        return self._solutions[lang]


# A class meets the same problems, and gives the same answers, many times over.
_problem = lru_cache(maxsize=REMEMBERED)(Problem)


@lru_cache(maxsize=REMEMBERED)
def _verdict(problem: Problem, text: str, lang: str) -> Verdict:
    return judge(text, problem.question, problem._key, lang)
