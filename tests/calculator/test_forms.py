"""What a form reads, what it answers, and the markup that a page gets."""

import inspect
from html.parser import HTMLParser
from urllib.parse import parse_qsl, urlsplit

import numpy as np
import pytest
from sympy import Matrix, Rational

from tutor_core import exact, language
from tutor_core.exact.steps import worked
from tutor_kit.calculator.calculations import CALCULATIONS, calculator_link
from tutor_kit.calculator.working import reply, work_out
from tutor_kit.display import calculator, example
from tutor_kit.display.examples import ExampleWidget

TABLE = [[1, "-1/2"], [2.5, 3]]


def field_names(html):
    names = []
    parser = HTMLParser()
    parser.handle_starttag = lambda tag, attributes: names.append(dict(attributes).get("name"))
    parser.feed(html)
    return [name for name in names if name]


def test_every_calculation_is_listed_with_all_of_its_arguments():
    functions = {name: f for name, f in vars(exact).items() if isinstance(f, worked)}
    listed = {name: list(calculation.sample) for name, calculation in CALCULATIONS.items()}
    assert listed == {name: list(inspect.signature(f).parameters) for name, f in functions.items()}


@pytest.mark.parametrize("lang", language.LANGUAGES)
def test_the_calculator_has_words_and_a_working_for_every_calculation(lang, shown, monkeypatch):
    monkeypatch.setattr(language, "_current", lang)
    monkeypatch.setenv("TUTOR_STATIC", "1")
    calculator()
    html = shown[0]["text/html"]
    assert html.count("<form") == html.count('<ol class="tutor-steps">') == len(CALCULATIONS)


@pytest.mark.parametrize(
    "text",
    [
        "1 -1/2; 2.5 3",
        "1 -1/2\n2.5 3\n",
        "\r\n1\t-0.5\r\n\t\r\n2.5\t3\r\n",
        "[[1, -1/2], [2.5, 3]]",
        "[\n\t[1, '-1/2'],\n\t[2.5, 3],\n]",
        "[[ 1.  -0.5]\n [ 2.5  3. ]]",
        "[1, -1 / 2; 25e-1, 300%]",
        "(1, −0.5), (2.5, 3)",
        "１，－１／２；２．５，３",
        "1\u3000-0.5;2.5\u00a03",
    ],
)
def test_ways_to_type_one_table(text):
    assert work_out("svd", {"X": text}).value == exact.svd(TABLE)


@pytest.mark.parametrize("text", ["3/4 1/4", "(0.75, 0.25)", "75%\n25%", "0.75; 0.25"])
def test_a_list_may_be_a_row_or_a_column(text):
    steps = work_out("responsibility", {"theta": text, "phi": "0.4 0.1"})
    assert steps.value[0] == Rational(12, 13)


def test_a_prior_may_be_one_number_or_a_list():
    fields = {"doc_topic": "2 1", "word_topic": "1 0", "topic_total": "5 4", "vocab_size": "2"}
    fields |= {"alpha": "1 3", "eta": "1 2", "word": "1"}
    assert work_out("gibbs_conditional", fields).value[0] == Rational(63, 127)
    assert "word=" in reply("gibbs_conditional", fields | {"word": " "})["error"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (" \n", "is empty"),
        ("1 2; 3", "Row 2 of X has length 1"),
        ("\t1\n2\t", "empty cell"),
        ("1,,2", "empty cell"),
        ("0,5 0,5", "'5 0'"),
        ("1,000\t2", "'1,000'"),
        ("2² 1", "'2²'"),
        ("cat\tdog\n1\t2", "'cat'"),
        ("__import__('os').getcwd()", "'__import__'"),
        ("9**9**9", "not a finite number"),
        ("1e999999999", "100 digits"),
        ("1 " * 401, "400 entries"),
        ("[" * 20_001, "20000 characters"),
    ],
)
def test_nonsense_gets_its_cause_and_its_field(text, cause):
    answer = reply("energy", {"X": text, "k": "1"})
    assert cause in answer["error"]
    assert answer["argument"] == "X"


def test_a_table_is_not_taken_for_a_list():
    answer = reply("responsibility", {"theta": "1/4 1/4; 1/4 1/4", "phi": "1 1 1 1"})
    assert "one row" in answer["error"]


def test_a_choice_is_read_in_any_case():
    fields = {"points": "1 10; 2 30; 3 20", "standardize": " true"}
    assert work_out("pca", fields).value.covariance[0, 1] == Rational(1, 2)
    assert reply("pca", fields | {"standardize": "maybe"})["argument"] == "standardize"


def test_words_in_rows():
    by_columns = work_out("pca", {"points": "11 -1 1 9; 10 -6 5 -1"}, "columns")
    assert by_columns.value.eigenvalues == (Rational(200, 3), Rational(50, 3))
    chain = {"P": "1/2 1/4; 1/2 3/4"}
    assert work_out("stationary", chain, "columns").value == (Rational(1, 3), Rational(2, 3))
    assert "transposed" in reply("stationary", chain, "columns")["html"]
    uneven = reply("stationary", {"P": "1/2 1/4; 1/2 1/4"}, "columns")
    assert "turned into rows: Row 2 of P must sum to 1" in uneven["error"]
    # A textbook's U is the U of the matrix as that book prints it.
    assert work_out("svd", {"X": "1 2; 2 4; 0 0"}, "columns").value.U.shape == (3, 1)


def test_a_link_holds_the_numbers_exactly():
    arguments = {"X": np.array([[1 - 0.7, 1e22], [1 / 3, -0.25]]), "k": Rational(1)}
    query = dict(parse_qsl(urlsplit(calculator_link("energy", arguments)).query))
    assert query == {"example": "energy", "X": "3/10 1e+22;1/3 -0.25", "k": "1"}


def test_on_the_site_an_example_is_its_fields_and_the_books_working(shown, monkeypatch):
    monkeypatch.setenv("TUTOR_STATIC", "1")
    example(exact.energy, X=Matrix(TABLE), k=1, hidden=True)
    steps = exact.energy.steps(TABLE, 1)
    html = shown[0]["text/html"]
    assert field_names(html) == ["X", "k"]
    assert 'data-example="energy"' in html
    assert "data-stepping" in html
    assert steps.html() in html
    assert shown[0]["text/plain"] == repr(steps)


def test_in_jupyter_the_kernel_answers(shown, monkeypatch):
    monkeypatch.delenv("TUTOR_STATIC", raising=False)
    example(exact.svd, X=TABLE)
    assert "application/vnd.jupyter.widget-view+json" in shown[0]
    widget, sent = ExampleWidget(""), []
    monkeypatch.setattr(widget, "send", sent.append)
    widget._handle_custom_msg({"id": 7, "request": {"name": "svd", "fields": {"X": "3 4"}}}, [])
    assert sent == [{"id": 7, "reply": {"html": exact.svd.steps([[3, 4]]).html()}}]


def test_an_authors_mistake_raises():
    with pytest.raises(ValueError, match="must be symmetric"):
        example(exact.eigenpairs, S=TABLE)
    with pytest.raises(TypeError, match="no argument 'matrix'"):
        example(exact.svd, matrix=TABLE)
    with pytest.raises(ValueError, match="not one of exact's calculations"):
        example(np.linalg.eigh, a=TABLE)
