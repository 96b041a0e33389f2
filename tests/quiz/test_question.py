"""Questions that lie outside the main line: on a hyphenated page, on none, or with no key."""

from dataclasses import replace

import pytest

from tutor_core.language import LANGUAGES
from tutor_kit.questions import BANK
from tutor_kit.quiz import Problem
from tutor_kit.quiz.form import Text
from tutor_kit.quiz.question import (
    Mistake,
    Question,
    Solution,
    Wrong,
    choice,
    open_question,
    yes_no,
)

ESSAY = open_question(
    id="explain",
    anchor="",
    title=Text("解释", "Explain"),
    prompt=Text("为什么先中心化？", "Why centre first?"),
    hint=Text("", ""),
)


def words(text):
    return Text(text, text)


ABOUT = {"id": "own", "anchor": "", "title": words("Own"), "hint": words("")}


def test_a_calculation_can_be_written_in_python():
    question = Question(
        **ABOUT,
        prompt=words("What share of $@counts$ is the first?"),
        example={"counts": [3, 1]},
        vary=lambda dice: {"counts": dice.different(range(1, 9), 2)},
        solve=lambda n: Solution([n.counts[0] / sum(n.counts)], [(words("Divide"), "3/4")]),
        mistakes=[Mistake("odds", lambda n: [n.counts[0] / n.counts[1]], *[words("Odds.")] * 2)],
    )
    problem = Problem.of(question, question.example)
    assert problem.prompt() == r"What share of $(3,\ 1)$ is the first?"
    assert (problem.check("0.75").status, problem.check("3").mistake) == ("correct", "odds")
    assert "Divide" in problem.solution_html() and question.draw(1) != question.draw(2)


def test_a_prompt_shows_a_matrix_s_entry_and_typesets_a_fraction_among_words():
    numbers = {"W": [[1, 2], [3, "1/2"]]}
    filled = BANK["nmf-product"].fill("$@W21$, @W11 and @W22", numbers)
    assert filled == r"$3$, 1 and $\frac{1}{2}$"


def test_a_choice_and_a_yes_or_no_can_be_written_in_python():
    options = [Wrong("even", words("two"), words("That is even.")), words("three")]
    asked = {**ABOUT, "prompt": words("Odd?"), "because": words("It leaves one over.")}
    odd = Problem.of(choice(options=options, **asked), {})
    assert (odd.check("B").status, odd.check("two").mistake) == ("correct", "even")
    truth = Problem.of(yes_no(answer=True, why_not=words("Count."), yes="it is odd", **asked), {})
    assert [truth.check(text).status for text in ("It is odd", "no")] == ["correct", "wrong"]


def test_a_page_with_a_hyphen_owns_a_question():
    question = replace(BANK["svd-energy"], anchor="deeper-svd#deeper-svd-power")
    assert (question.page, question.link) == ("deeper-svd", "deeper-svd.html#deeper-svd-power")
    problem = Problem.of(question, question.example)
    assert problem.check("3/4").link == question.link
    assert problem.check("1").link == "lsa.html#lsa-variance"


def test_a_question_needs_no_passage_and_no_hint():
    question = replace(BANK["plsa-mixture"], anchor="", hint=Text("", ""))
    problem = Problem.of(question, question.draw(1))
    assert question.page == question.link == problem.check("7").link == problem.hint_html() == ""
    assert problem.check(problem.key_text).status == "correct"


@pytest.mark.parametrize("lang", LANGUAGES)
@pytest.mark.parametrize(
    ("typed", "status"),
    [
        ("", "blank"),
        (" \n\u3000\u200b", "blank"),
        ("1/0", "open"),
        ("Variance is spread.\n\n方差是围绕均值算的。", "open"),
        ("😀" * 10_000, "open"),
        ("x" * 10_001, "unreadable"),
    ],
    ids=lambda value: ascii(value[:8]),
)
def test_an_open_answer_is_left_to_the_instructor(typed, status, lang):
    problem = Problem.of(ESSAY, {})
    verdict = problem.check(typed, lang)
    assert (verdict.status, verdict.score, bool(verdict.doubt)) == (status, 0, status == "open")
    assert problem.key_text == problem.solution_html(lang) == ""
    assert problem.question.form.data(lang)["kind"] == "open"
