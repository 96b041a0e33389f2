"""Questions and the self-test's summary, on a page of the site or in a notebook."""

from collections.abc import Iterable

from tutor_core.language import lookup, say
from tutor_kit.calculator.calculations import calculator_link
from tutor_kit.display.offered_variants import first_variant, offered, unoffered
from tutor_kit.display.page import is_static, present
from tutor_kit.display.question_widget import QuestionWidget
from tutor_kit.questions import BANK, MIXED, pose
from tutor_kit.quiz import Question, marker_settings, marking_data
from tutor_kit.quiz.answer_boxes import BOXES, controls_html
from tutor_kit.templating import embed, macros

HTML = macros("display", "question.html")


def ask(*question_ids: str | Question, page: str | None = None, self_test: bool = False) -> None:
    """Show these questions with the book's numbers, and all those of one page with other numbers.

    A question from outside the book is given as a ``Question``, in place of an id. The answers are
    practice, unless they are to count in the ``self_test``.
    """
    pages = dict.fromkeys(question.page for question in BANK.values())
    if page not in pages and (page or not question_ids):
        raise ValueError(say("quiz.errors.page", page=page, pages=", ".join(pages)))
    named = [each if isinstance(each, Question) else pose(each).question for each in question_ids]
    openings = dict.fromkeys(named, 0)
    openings |= {each: first_variant(each) for each in BANK.values() if each.page == page}

    pieces, lines, links = [], [], set()
    for question, opening in openings.items():
        pieces.append(_question(question, section_of(question.id, self_test=self_test), opening))
        lines.append(f"{question.id}: {offered(question)[opening].prompt()}")
        links |= {question.link_for(mistake) for mistake in (None, *question.mistakes)}
    _show("".join(pieces), "\n".join(lines), links - {""})


def ask_mixed() -> None:
    """Show the self-test: questions from every section."""
    ask(*MIXED, self_test=True)


def summary() -> None:
    """Show the self-test's score, with ways to hand the answers in, open them and clear them."""
    html = HTML.summary([BANK[id] for id in MIXED], BANK.values(), section_of, BOXES.box)
    _show(html, say("answering.summary.title"))


def section_of(question_id: str, *, self_test: bool) -> str:
    """Name the part of a student's work that keeps this answer.

    A question of the self-test has two answers, and the one given elsewhere is kept as practice.
    """
    return "practice" if question_id in MIXED and not self_test else "answers"


def _question(question: Question, section: str, opening: int) -> str:
    """Draw the offered variant at index ``opening``, with the data that the browser marks by."""
    on_offer = offered(question)
    problems = on_offer + unoffered(question)
    data = marking_data(problems)
    data.update(offered=len(on_offer), opening=opening)
    for variant, problem in zip(data["variants"], problems, strict=True):
        link = is_static() and problem.calculation and calculator_link(*problem.calculation)
        solution = HTML.solution(problem, calculator=link)
        variant.update(numbers=problem.numbers, prompt=problem.prompt_html(), solution=solution)
    return HTML.question(
        question,
        section,
        variant=data["variants"][opening],
        hint=problems[0].hint_html(),
        controls=controls_html(question.form),
        varies=len(on_offer) > 1,
        data=embed(data, "tutor-data"),
    )


def _show(html: str, text: str, links: Iterable[str] = ()) -> None:
    """Show questions or the summary, after the settings that their scripts need."""
    settings = {**marker_settings(), "words": lookup("answering"), "self_test": MIXED}
    html = f"{embed(settings, 'tutor-settings')}{html}"
    present(html if is_static() else QuestionWidget(html, links), text)
