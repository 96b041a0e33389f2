"""Self-test questions: live widgets in Jupyter, and HTML that ``quiz.js`` runs on the site."""

import json
import re
from datetime import UTC, datetime
from html import escape
from importlib.resources import files
from random import getrandbits
from typing import Any
from urllib.parse import quote

import ipywidgets
from IPython.display import display
from traitlets import Dict, HasTraits

from tutor_core.display.page import is_static
from tutor_core.language import lookup, say
from tutor_core.quiz import BANK, Problem, Question, pose, reader_settings

POOL = 20  # variants of each question on the site
MIXED = (
    "nmf-shapes",
    "lsa-negative",
    "svd-energy",
    "plsa-responsibility",
    "choosing-mixture",
    "pca-eigenvalues",
    "nmf-product",
    "lda-gibbs",
    "pca-centring",
    "svd-error",
    "orientation-input",
    "pca-direction",
    "lda-gibbs-steps",
    "pca-sparse",
)


class _Progress(HasTraits):
    """The latest answer to each question in this notebook."""

    answers = Dict()


_progress = _Progress()


def ask(*question_ids: str, page: str | None = None) -> None:
    """Show these questions, and all those of one page of the book."""
    pages = dict.fromkeys(question.page for question in BANK.values())
    if page not in pages and (page or not question_ids):
        raise ValueError(say("quiz.errors.page", page=page, pages=", ".join(pages)))
    ids = [*question_ids, *(question.id for question in BANK.values() if question.page == page)]
    problems = [pose(question_id) for question_id in ids]
    text = "\n".join(f"{problem.question.id}: {problem.prompt()}" for problem in problems)
    if is_static():
        _show(text, _settings() + "".join(map(_static, problems)))
    else:
        _show(text, *(_Live(problem).box for problem in problems))


def ask_mixed() -> None:
    """Show the self-test: questions from every section."""
    ask(*MIXED)


def summary() -> None:
    """Show the progress so far, with ways to clear it and to hand the answers in."""
    _show(lookup("quiz.summary.title"), _static_summary() if is_static() else _live_summary())


def _show(text: str, *content: Any) -> None:
    if is_static():
        bundle = {"text/html": "".join(content)}
    else:
        css = (files("tutor_core") / "site" / "static" / "quiz.css").read_text("utf-8")
        style = ipywidgets.HTML(f"<style>{css}</style>")
        bundle = ipywidgets.VBox([style, *content])._repr_mimebundle_()
    display({**bundle, "text/plain": text}, raw=True)


def _heading(question: Question) -> str:
    title = f"<b>{escape(question.title())}</b> <small>{question.id}</small>"
    return f'<p class="tutor-title">{title}</p>'


def _folds(problem: Problem) -> str:
    folds = {"hint": problem.hint_html(), "solution": problem.solution_html()}
    return "".join(
        f"<details><summary>{lookup(f'quiz.page.{name}')}</summary>"
        f'<div class="tutor-{name}">{html}</div></details>'
        for name, html in folds.items()
    )


def _labels(problem: Problem) -> list[str]:
    """A stepwise question has a field for each step, and any other has one field."""
    form = problem.question.form
    labels = [part.label() for part in form.parts]
    if form.kind != "steps":
        return [lookup("quiz.page.your_answer")]
    return [f"{i}. {label[0].upper()}{label[1:]}" for i, label in enumerate(labels, 1)]


# On the site


def _json(data: Any, name: str) -> str:
    text = json.dumps(data, ensure_ascii=False, separators=(",", ":"))
    text = text.replace("</", "<\\/").replace("<!", "\\u003c!")
    return f'<script type="application/json" class="tutor-{name}">{text}</script>'


def _settings() -> str:
    words = {
        name: lookup(f"quiz.{name}")
        for name in ("space", "comma", "status", "remarks", "page", "summary")
    }
    return _json({**reader_settings(), **words}, "settings")


def _button(action: str, label: str) -> str:
    return f'<button type="button" data-action="{action}">{lookup(f"quiz.{label}")}</button>'


def _field(label: str, name: str = "answer") -> str:
    return (
        f'<label><span>{escape(label)}</span><input type="text" name="{name}" autocomplete="off" '
        'autocapitalize="off" spellcheck="false"></label>'
    )


def question_data(problems: list[Problem]) -> dict[str, Any]:
    """Return all that ``quiz.js`` needs to mark these variants of one question."""
    question = problems[0].question
    return {
        "form": problems[0].form(),
        "follows": [part.follows for part in question.form.parts],
        "link": question.link,
        "mistakes": [
            {
                "name": mistake.name,
                "message": mistake.message(),
                "credit": mistake.credit,
                "step": mistake.step,
                "link": question.link_for(mistake),
            }
            for mistake in question.mistakes
        ],
        "variants": [
            {
                "numbers": problem.numbers,
                "prompt": problem.prompt_html(),
                "solution": problem.solution_html(),
                "key": [*map(str, problem.key)],
                "slips": [
                    [question.mistakes.index(mistake), [*map(str, values)]]
                    for mistake, values in problem.slips
                ],
            }
            for problem in problems
        ],
    }


def _static(problem: Problem) -> str:
    question = problem.question
    drawn = (pose(question.id, question.draw(seed)) for seed in range(POOL))
    pool = list({each.prompt(): each for each in (problem, *drawn)}.values())
    actions = ["check", "another", "original"] if question.varies else ["check"]
    return (
        f'<div class="tutor-question" data-question="{question.id}" role="group" '
        f'aria-label="{escape(question.title())}">{_heading(question)}'
        f'<div class="tutor-prompt">{problem.prompt_html()}</div>'
        f'<div class="tutor-answer" hidden>{"".join(map(_field, _labels(problem)))}'
        f'<p class="tutor-format">{escape(problem.form()["format"])}</p>'
        f"<p>{''.join(_button(action, f'page.{action}') for action in actions)}</p></div>"
        f'<div class="tutor-feedback" role="status"></div>'
        f'<noscript><p class="tutor-format">{lookup("quiz.page.no_script")}</p></noscript>'
        f"{_folds(problem)}{_json(question_data(pool), 'data')}</div>"
    )


def _static_summary() -> str:
    words = lookup("quiz.summary")
    rows = "".join(
        f'<li data-id="{question.id}"><a href="{question.link}">{escape(question.title())}</a> '
        "<span></span></li>"
        for question in BANK.values()
    )
    return (
        f'{_settings()}<div class="tutor-summary" role="group" aria-label="{words["title"]}">'
        f"<noscript><p>{words['no_script']}</p></noscript>"
        f'<div class="tutor-answer" hidden><p class="tutor-title"><b></b></p>'
        f'<progress max="{len(BANK)}" value="0" aria-label="{words["title"]}"></progress>'
        f'<p class="tutor-format"></p>'
        f"<details><summary>{words['each']}</summary><ul>{rows}</ul></details>"
        f"{_field(words['student_id'], 'student_id')}{_field(words['name'], 'name')}"
        f"<p>{_button('download', 'summary.download')}{_button('clear', 'summary.clear')}</p>"
        f'<p role="status"></p></div></div>'
    )


# In Jupyter


def _live_button(label: str, action: Any) -> ipywidgets.Button:
    button = ipywidgets.Button(description=label, layout={"width": "auto"})
    button.on_click(lambda _: action())
    return button


def _live_field(label: str) -> ipywidgets.Text:
    """Its value changes on Enter, and when the focus leaves it."""
    return ipywidgets.Text(
        description=label,
        continuous_update=False,
        style={"description_width": "initial"},
        layout={"width": "min(100%, 36em)"},
    )


class _Live:
    """One question, checked by the kernel."""

    def __init__(self, problem: Problem) -> None:
        question, words = problem.question, lookup("quiz.page")
        self.prompt, self.feedback, self.folds = (ipywidgets.HTML() for _ in range(3))
        self.fields = [_live_field(label) for label in _labels(problem)]
        for field in self.fields:
            field.observe(self.check, "value")
        buttons = [
            _live_button(option["letter"], lambda letter=option["letter"]: self.choose(letter))
            for option in problem.form()["options"]
        ]
        buttons.append(_live_button(words["check"], self.check))
        if question.varies:
            buttons.append(_live_button(words["another"], self.another))
            buttons.append(_live_button(words["original"], lambda: self.show(problem)))
        advice = ipywidgets.HTML(f'<p class="tutor-format">{escape(problem.form()["format"])}</p>')
        rows = [self.prompt, *self.fields, advice, ipywidgets.HBox(buttons), self.feedback]
        self.box = ipywidgets.VBox([*rows, self.folds]).add_class("tutor-question")
        self.show(problem)

    def show(self, problem: Problem) -> None:
        self.problem = problem
        for field in self.fields:  # with no observer, or half-cleared steps would be checked
            field.unobserve(self.check, "value")
            field.value = ""
            field.observe(self.check, "value")
        self.prompt.value = _heading(problem.question) + problem.prompt_html()
        self.feedback.value, self.folds.value = "", _folds(problem)

    def another(self) -> None:
        question, numbers = self.problem.question, self.problem.numbers
        draws = (question.draw(getrandbits(32)) for _ in range(POOL))
        self.show(pose(question.id, next((new for new in draws if new != numbers), numbers)))

    def choose(self, letter: str) -> None:
        self.fields[0].value = letter

    def check(self, _: object = None) -> None:
        question, numbers = self.problem.question, self.problem.numbers
        text = "; ".join(field.value for field in self.fields).rstrip("; ")
        verdict = self.problem.check(text)
        lines = [say("quiz.read_as", text=verdict.read_as)] if verdict.read_as else []
        html = "".join(f"<p>{escape(line)}</p>" for line in [*lines, verdict.message])
        if verdict.status in ("partial", "wrong"):
            notebook, passage = verdict.link.replace(".html", ".md"), lookup("quiz.page.passage")
            html += f'<p><a href="{notebook}" target="_blank">{passage}</a></p>'
        self.feedback.value = (
            f'<div class="tutor-feedback" data-status="{verdict.status}">{html}</div>'
        )
        if verdict.status != "blank":
            answer = {"text": text} | ({"numbers": numbers} if numbers != question.example else {})
            _progress.answers = {**_progress.answers, question.id: answer}


def _live_summary() -> ipywidgets.VBox:
    words = lookup("quiz.summary")
    count, download = ipywidgets.HTML(), ipywidgets.HTML()
    student_id, name = _live_field(words["student_id"]), _live_field(words["name"])

    def refresh(_: object = None) -> None:
        answers = _progress.answers
        verdicts = [pose(key, a.get("numbers")).check(a["text"]) for key, a in answers.items()]
        correct = sum(verdict.status == "correct" for verdict in verdicts)
        tally = say("quiz.summary.count", correct=correct, tried=len(answers), total=len(BANK))
        count.value = f"<p><b>{tally}</b></p><p>{words['in_notebook']}</p>"
        if not answers or not student_id.value.strip():
            download.value = words["need_id" if answers else "need_answer"]
            return
        file = {
            "format": "tutor-answers",
            "version": 1,
            "assignment": None,
            "student_id": student_id.value.strip(),
            "name": name.value.strip(),
            "saved_at": datetime.now(UTC).isoformat(timespec="seconds"),
            "answers": answers,
        }
        stem = re.sub(r"[^\w-]+", "_", f"answers-{file['student_id']}")[:80]
        address = f"data:application/json,{quote(json.dumps(file))}"
        download.value = f'<a download="{stem}.json" href="{address}">{words["download"]}</a>'

    _progress.observe(refresh, "answers")
    for field in (student_id, name):
        field.observe(refresh, "value")
    refresh()
    clear = _live_button(words["clear"], lambda: _progress.set_trait("answers", {}))
    rows = [count, student_id, name, download, ipywidgets.HBox([clear])]
    return ipywidgets.VBox(rows).add_class("tutor-summary")
