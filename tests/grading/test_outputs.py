"""The exports, the feedback and the report."""

import re
from pathlib import Path
from string import Formatter
from tempfile import mkdtemp

import numpy as np
import openpyxl
import pytest
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st

from tutor_core import set_language
from tutor_core.language import LANGUAGES, lookup
from tutor_kit.grading import assign, grade
from tutor_kit.grading.reports import analysis, book_links
from tutor_kit.grading.safe_text import page_names
from tutor_kit.questions import BANK, pose

ROOT = Path(__file__).parents[2]
EXAMPLE = ROOT / "examples" / "class.csv"
AWKWARD = ["=1+1", "<b>x</b>", "Li, Ming", "../x", "@SUM(A1)", "<r>&</r>", "</script>", 'a"b']


def test_peoples_text_stays_text(desk, tmp_path):
    desk.table([["student_id", "name", "svd-energy"], *([text] * 3 for text in AWKWARD)])
    grades = desk.grade(title="<b>x</b>")
    assign("answers.csv", "hw", questions=["lda-story"], title="<b>x</b>")
    expected = [f"'{text}" if text[0] in "=@" else text for text in AWKWARD]
    assert list(grades) == [row["name"] for row in grades.values()] == expected
    assert [row["name"] for row in desk.csv("feedback.csv")] == expected
    assert [row["Full name"] for row in desk.csv("moodle.csv")] == expected
    assert [row["Student"] for row in desk.csv("canvas.csv")[1:]] == expected
    for name in ("grades.xlsx", "review.xlsx"):
        rows = list(openpyxl.load_workbook(f"out/{name}").active.rows)[1:]
        assert {row[1].value.strip() for row in rows} == set(AWKWARD)
        assert not any(cell.data_type == "f" for row in rows for cell in row)
    html = {path: path.read_text("utf-8") for path in Path().rglob("*.html")}
    assert len(html) == 2 * len(AWKWARD) + 2
    assert all(text.count("</script>") == text.count("<script") for text in html.values())
    assert not any("<b>x" in text for text in html.values())
    assert {path.parent.as_posix() for path in html} == {"out", "out/feedback", "hw", "hw/sheets"}
    assert sorted(path.name for path in tmp_path.iterdir()) == ["answers.csv", "hw", "out"]


def test_page_names_are_safe_and_distinct():
    ids = ["PB01", "ab", "AB", "a/b", "a:b", "a_b", "CON", "..", "张三", "x" * 300]
    names = page_names(ids)
    assert names["PB01"] == "PB01.html"
    assert len({name.lower() for name in names.values()}) == len(ids)
    assert all(re.fullmatch(r"(?!CON\.)[\w~-]{1,60}\.html", name) for name in names.values())


ONE = {"questions": ["svd-energy"]}
words = st.text(st.characters(exclude_categories=()), max_size=12) | st.sampled_from(
    [*AWKWARD, "_x0041_", "_x000D_", "∅", "'1", "\ufeff", "a\r\nb"]
)


@pytest.mark.slow
@settings(
    max_examples=20,
    phases=[Phase.generate],
    derandomize=True,
    deadline=None,
    suppress_health_check=[HealthCheck.function_scoped_fixture],
)
@given(student=words, answer=words)
def test_a_mark_sticks_to_any_id_and_answer(desk, monkeypatch, tmp_path, student, answer):
    monkeypatch.chdir(mkdtemp(dir=tmp_path))
    desk.grade(desk.answer_file("a.json", student, {"svd-energy": answer}), **ONE)
    book = openpyxl.load_workbook("out/review.xlsx")
    book.active["I2"] = 0.25
    # openpyxl would save "=1+1" back as a formula, which no spreadsheet program does.
    for cell in book.active[2]:
        cell.data_type = "s" if cell.data_type == "f" else cell.data_type
    book.save("out/review.xlsx")
    for _ in range(2):
        (row,) = desk.grade("a.json", **ONE).values()
        assert (row["total"], row["needs_review"]) == ("0.25", "0")


def test_canvas_and_moodle_files(desk):
    desk.table([["student_id", "name", "lda-gibbs"], ["007", "A", "0.73"]])
    desk.grade(title="Quiz 1", questions=["lda-gibbs=3", "svd-energy"])
    assert Path("out/canvas.csv").read_text("utf-8-sig").splitlines() == [
        "Student,ID,SIS User ID,SIS Login ID,Section,Quiz 1",
        "Points Possible,,,,,4",
        "A,,007,007,,1.5",
    ]
    assert desk.csv("moodle.csv") == [{"ID number": "007", "Full name": "A", "Quiz 1": "1.5"}]


@pytest.mark.parametrize("lang", LANGUAGES)
def test_feedback_has_the_answer_its_reading_the_mistake_and_the_solution(desk, lang):
    set_language(lang)
    desk.grade(desk.table([["student_id", "lda-gibbs"], ["1", "三分之二"]]))
    problem, page = pose("lda-gibbs"), desk.page("feedback/1.html")
    assert "<dd>三分之二</dd>" in page
    assert "<dd>2/3</dd>" in page
    assert problem.check("2/3").message[-12:] in page
    assert problem.solution_html() in page


@pytest.mark.slow
@pytest.mark.parametrize("lang", LANGUAGES)
def test_every_mistake_of_every_question_reaches_the_report(desk, lang):
    set_language(lang)
    slips = [(q, name, text) for q in BANK for name, text in pose(q).mistakes.items()]
    for index in range(max(len(pose(q).mistakes) for q in BANK)):
        texts = {q: [*pose(q).mistakes.values()][index:] for q in BANK}
        desk.answer_file(f"in/{index}.json", str(index), {q: t[0] for q, t in texts.items() if t})
    found = analysis.questions(grade(["in"], "out", questions=BANK), BANK)
    labels = {(item.question.id, label) for item in found for label, _, _ in item.mistakes}
    assert labels >= {(q, pose(q).mistake_label(name)) for q, name, _ in slips}


def test_the_statistics_agree_with_numpy(desk):
    results = grade([EXAMPLE], "out")
    scores = np.array([[answer.score for answer in result.answers] for result in results])
    totals = scores.sum(axis=1)
    for column, item in zip(scores.T, analysis.questions(results, BANK), strict=True):
        assert item.difficulty == pytest.approx(column.mean())
        assert item.discrimination == pytest.approx(np.corrcoef(column, totals - column)[0, 1])
    assert analysis.spread(list(totals), 8) == list(np.histogram(totals, 10, (0, 8))[0])
    gibbs = next(
        item for item in analysis.questions(results, BANK) if item.question.id == "lda-gibbs"
    )
    unnormalised = EXAMPLE.read_text("utf-8").count(",2/3,")
    assert gibbs.mistakes[0] == ("Not normalised", "lda.html#lda-gibbs", unnormalised)


@pytest.mark.parametrize("answer", ["0.9", ""])
def test_a_class_without_variation_has_no_discrimination(desk, answer):
    desk.grade(desk.table([["student_id", "svd-energy"], *([i, answer] for i in range(6))]))
    assert not re.search(r"\bnan\b|>None<", desk.page("report.html"))
    assert ('"Discrimination">–' in desk.page("report.html")) == bool(answer)


def links(page):
    return set(re.findall(r'href="((?!feedback/|#)[^"]*)"', page))


@pytest.mark.parametrize("ending", ["", "/", "/index.html", "/zh/", "/en/lsa.html#lsa-energy"])
def test_links_to_the_book(desk, ending):
    desk.table([["student_id", "lda-gibbs"], ["1", "2/3"]])
    desk.grade(book=f"https://example.org/book{ending}")
    for name in ("report.html", "feedback/1.html"):
        assert links(desk.page(name)) == {"https://example.org/book/en/lda.html#lda-gibbs"}


def test_without_an_address_no_link_is_dead(desk):
    desk.grade(desk.table([["student_id", "lda-gibbs"], ["1", "2/3"]]))
    assert links(desk.page("report.html")) == set()
    assert "Latent Dirichlet allocation" in desk.page("report.html")
    (book_links.BUILT_SITE / "en").mkdir(parents=True)
    (book_links.BUILT_SITE / "en" / "index.html").touch()
    desk.grade()
    assert links(desk.page("report.html")) == {
        f"{book_links.BUILT_SITE.as_uri()}/en/lda.html#lda-gibbs"
    }
    assert links(desk.page("feedback/1.html")) == set()
    with pytest.raises(ValueError, match="neither a web address"):
        desk.grade(book="example.org")


@pytest.mark.parametrize("lang", LANGUAGES)
def test_sections_are_named_as_in_the_book(lang):
    for page in {question.page for question in BANK.values()}:
        title = book_links.page_title(page, lang)
        assert f"\n# {title}\n" in (ROOT / "book" / lang / f"{page}.md").read_text("utf-8")


@pytest.mark.parametrize("area", ["files", "grading"])
def test_both_languages_have_the_same_messages(area):
    def shape(entry):
        if isinstance(entry, dict):
            return {key: shape(value) for key, value in entry.items()}
        return {field for _, field, _, _ in Formatter().parse(entry) if field}

    assert shape(lookup(area, "zh")) == shape(lookup(area, "en"))
