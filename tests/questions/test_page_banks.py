"""An author gives a page its questions by writing one TOML file."""

import pytest

from tutor_kit.files import FileError
from tutor_kit.questions.book import page_banks
from tutor_kit.questions.book.mathematics import Mathematics
from tutor_kit.quiz import Problem

HALF = """
[[question]]
id = "half"
anchor = "new-page-halving"
prompt = { zh = "@a 的一半是多少？", en = "What is half of @a?" }
"""
FORMULA = HALF + 'numbers = { a = [3, 5] }\nanswer = "a / 2"\n'
SOLVED = HALF + "example = { a = 3 }\n"
MINUS_TWO = '[[question.mistakes]]\nname = "minus_two"\nmessage = "Divide."\n'


class Half(Mathematics):
    def draw(self, dice):
        return {"a": dice.whole(3, 5)}

    def solve(self):
        yield from ()
        return [self.a / 2]

    def minus_two(self):
        return [self.a - 2]


@pytest.fixture
def page(tmp_path, monkeypatch):
    """Read a book of one page. Its question has a class of mathematics if it has an example."""
    monkeypatch.setattr(page_banks, "FOLDER", tmp_path)
    monkeypatch.setattr(page_banks, "FIRST", "")

    def read(text):
        (tmp_path / "new-page.toml").write_text(text, "utf-8")
        if "example" in text:
            monkeypatch.setattr(page_banks, "_mathematics", lambda _: {"half": Half})
        return page_banks.read_book()["half"]

    return read


def test_a_new_page_needs_only_its_file(page):
    question = page(FORMULA)
    assert (question.page, question.link) == ("new-page", "new-page.html#new-page-halving")
    problem = Problem.of(question, question.example)
    assert (problem.prompt("zh"), problem.key_text) == ("3 的一半是多少？", "3/2")


def test_a_mistake_can_be_added_without_moving_the_draws(page):
    def draws(question):
        return [question.draw(seed)["a"] for seed in range(20)]

    before = draws(page(SOLVED))
    assert 4 in before and 4 not in draws(page(SOLVED + MINUS_TWO))
    question = page(SOLVED + MINUS_TWO + "every_draw = false")
    assert draws(question) == before
    assert Problem.of(question, {"a": 5}).check("3").mistake == "minus_two"


def test_a_mistake_may_be_a_formula_over_the_numbers_and_the_key(page):
    question = page(SOLVED + MINUS_TWO.replace("minus_two", "added") + 'answer = "a + key"')
    assert Problem.of(question, {"a": 5}).mistakes == {"added": "15/2"}


def test_a_table_with_an_example_may_hold_the_draws_and_the_key(page):
    question = page(SOLVED + 'numbers = { a = [7, 9] }\nanswer = "a / 4"')
    assert {question.draw(seed)["a"] for seed in range(20)} == {7, 9}
    assert [Problem.of(question, {"a": a}).key_text for a in (3, 9)] == ["3/4", "9/4"]


def test_a_formula_reads_a_matrix_and_refuses_one_of_another_size(page):
    table = HALF + 'example = { a = [[1, 2], [3, 5]] }\nanswer = "a21 / a12"\n'
    question = page(table + MINUS_TWO + 'answer = "a11"\nor_answer = "a22"')
    problem = Problem.of(question, question.example)
    assert problem.key_text == "3/2"
    assert problem.check("1").mistake == problem.check("5").mistake == "minus_two"
    wider = {"a": [[1, 2, 0], [3, 5, 0]]}
    with pytest.raises(ValueError, match="size"):
        Problem.of(question, wider)
    assert Problem.of(page(table + "any_size = true"), wider).key_text == "3/2"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (FORMULA * 2, "an earlier question has this id"),
        (FORMULA.replace("new-page-halving", "lda#lda-x"), "a passage of the page new-page"),
        (SOLVED + MINUS_TWO.replace("minus_two", "doubled"), "or a method of that name"),
        (SOLVED + 'mistakes_of = "third"', "third, which is not in this file"),
        (SOLVED + 'form.kinds = "steps"', "Did you mean kind?"),
    ],
    ids=range(5),
)
def test_an_authors_slip_is_named_with_its_file(page, text, cause):
    with pytest.raises(FileError) as raised:
        page(text)
    assert "new-page.toml" in str(raised.value) and cause in str(raised.value)
