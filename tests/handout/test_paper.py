"""From ``tutor paper``, through marks.xlsx, to the grades."""

import csv
import re
from html import unescape
from pathlib import Path

import openpyxl
import pytest

from tutor_kit.grading.handout.variants import shuffled
from tutor_kit.questions import BANK
from tutor_kit.quiz import Problem

QUESTIONS = ["theta-mean", "needs-counts", "lda-gibbs-steps", "explain-centring"]
ZEROS = dict.fromkeys(QUESTIONS, 0)
SET = "--seed 1 --questions theta-mean=2 needs-counts lda-gibbs-steps=4 explain-centring=3"


@pytest.fixture
def exam(tutor, example, tmp_path):
    """Two versions, from a bank that has since been lost."""
    (bank := tmp_path / "bank.toml").write_bytes(example.read_bytes())
    tutor(f"paper --out exam {SET} --bank", bank)
    bank.unlink()


def page(name):
    return unescape(Path(f"exam/{name}.html").read_text("utf-8"))


def keys(version):
    """Read the answers from the table at the top of a printed key."""
    found = re.findall(r"<td><strong>([^<]*)", page(f"{version}-key"))
    return dict(zip(QUESTIONS, map(str.strip, found), strict=True))


def enter(*rows):
    """Type rows of an id, a version, and then answers and marks by question."""
    book = openpyxl.load_workbook("exam/marks.xlsx")
    headers = [cell.value for cell in book.active[1]][4:]
    columns = [(re.search("[a-z][a-z-]+", h)[0], bool(re.search("mark|得分", h))) for h in headers]
    for student, version, *typed in rows:
        book.active.append([student, "", "", version, *(typed[m].get(q) for q, m in columns)])
    book.save("exam/marks.xlsx")


def grades():
    with Path("results/grades.csv").open(encoding="utf-8-sig") as file:
        return {row["student_id"]: row for row in csv.DictReader(file)}


def test_versions_differ_and_a_paper_holds_no_key(exam):
    names = {"A.html", "A-key.html", "B.html", "B-key.html", "marks.xlsx", "assignment.json"}
    assert {path.name for path in Path("exam").glob("[!.]*")} == names
    assert all(keys("A")[q] != keys("B")[q] for q in QUESTIONS[:3])
    for version in "AB":
        assert f"<li>{keys(version)['needs-counts']}. LDA</li>" in page(version)
        assert "Student ID" in page(version) and "size: A4" in page(version)
        for secret in (keys(version)["theta-mean"], "Add α", "about the mean"):
            assert secret not in page(version) and secret in page(f"{version}-key")


def test_a_key_shows_a_steps_mistake_at_that_step(exam):
    row = re.search(r"<tr><td>Step 4: .*divide by their sum.*<td>(.*)</td>", page("A-key"))
    assert row[1] == "3"


@pytest.mark.parametrize("option", ["", "--assignment exam"])
def test_answers_are_marked_by_their_own_version(exam, tutor, option):
    essay = {"explain-centring": 3}
    enter(("1", "A", keys("A"), essay), ("2", "b", keys("B"), essay), ("3", "B", keys("A"), {}))
    tutor(f"grade exam/marks.xlsx --out results {option}")
    found = grades()
    assert [found[student]["total"] for student in "12"] == ["10", "10"]
    assert found["3"]["theta-mean"] == found["3"]["needs-counts"] == "0"
    assert Path("results/moodle.csv").exists() and Path("results/report.html").exists()


def test_the_keys_wrong_answers_are_recognised_in_the_feedback(exam, tutor):
    def wrong(message):
        return re.search(rf"<tr><td>([^<]*)[^\n]*{message}", page("B-key"))[1].strip()

    typed = {"theta-mean": wrong("Add α"), "needs-counts": wrong("NMF asks")}
    assert f"<li>{typed['needs-counts']}. NMF</li>" in page("B")
    enter(("1", "B", typed, {}))
    tutor("grade exam/marks.xlsx --out results")
    feedback = Path("results/feedback/1.html").read_text("utf-8")
    assert "Add α to each count." in feedback and "NMF asks only" in feedback


def test_a_mark_is_never_taken_for_an_answer_nor_an_answer_for_a_mark(exam, tutor):
    enter(
        ("1", "A", {}, {**ZEROS, "theta-mean": 1.5, "lda-gibbs-steps": "4"}),
        ("2", "A", {"theta-mean": "2"}, dict.fromkeys(QUESTIONS[1:], 0)),
        ("3", "A", keys("A"), {"theta-mean": 0}),
    )
    tutor("grade exam/marks.xlsx --out results")
    found = grades()
    assert (found["1"]["total"], found["1"]["needs_review"]) == ("5.5", "0")
    assert (found["2"]["total"], found["2"]["needs_review"]) == ("0", "1")
    assert found["3"]["theta-mean"] == "0"


def test_what_is_yet_to_be_typed_in_is_pointed_out(exam, tutor):
    enter(("1", "A", {}, {"theta-mean": 2, "needs-counts": 1}), ("2", "", {}, {}))
    printed = tutor("grade exam/marks.xlsx --out results")
    assert "Nobody has an answer or a mark for lda-gibbs-steps, explain-centring." in printed
    assert [row["needs_review"] for row in grades().values()] == ["2", "0"]


def test_answers_that_fit_another_version_go_to_review(exam, tutor):
    essay, by_chance = {"explain-centring": 3}, {"needs-counts": keys("A")["needs-counts"]}
    enter(("1", "B", keys("A"), essay), ("2", "B", keys("B") | by_chance, essay))
    tutor("grade exam/marks.xlsx --out results")
    assert [row["needs_review"] for row in grades().values()] == ["3", "0"]
    assert "fit version A better" in Path("results/report.html").read_text("utf-8")


def test_a_chinese_exam_with_a_roster(tutor, example):
    Path("roster.csv").write_text("学号,姓名,班级\n007,甲,一班\n008,乙,二班\n", "utf-8")
    tutor(f"paper --lang zh --roster roster.csv --out exam {SET} --bank", example)
    assert "A 卷" in page("A")
    book = openpyxl.load_workbook("exam/marks.xlsx")
    book.active["D2"], book.active["E2"], book.active["H2"] = "A", keys("A")["theta-mean"], "1"
    book.save("exam/marks.xlsx")
    tutor("grade exam/marks.xlsx --out results")
    assert [grades()["007"][column] for column in ("name", "total", "section")] == [
        "甲",
        "3",
        "一班",
    ]


def test_an_exam_is_never_replaced(exam, tutor):
    before = page("A-key")
    tutor("paper --out exam", status=1)
    assert page("A-key") == before
    assert "from 1 to 26" in tutor("paper --versions 27 --out other", status=1)


def test_too_few_draws_are_reported(tutor, bank_file):
    bank = bank_file('prompt = "@a"\nnumbers = { a = [1, 2] }\nanswer = "a"')
    assert "q has too few different draws" in tutor("paper --versions 3 --out exam --bank", bank)


@pytest.mark.parametrize("name", [name for name, q in BANK.items() if q.form.options])
def test_shuffling_keeps_each_options_meaning(name):
    question = BANK[name]
    order = (*range(1, len(question.form.options)), 0)
    before = Problem.of(question, question.example)
    after = Problem.of(shuffled(question, order), question.example)
    for place, option in enumerate(order):
        new, old = after.check("ABCDEFGH"[place]), before.check("ABCDEFGH"[option])
        assert (new.score, new.message) == (old.score, old.message)


@pytest.mark.parametrize("shuffle", ["", "shuffle = true"])
def test_options_move_only_if_their_author_says_so(tutor, bank_file, shuffle):
    text = f'prompt = "?"\noptions = ["x", "y"]\nanswer = "A"\nsolution = "A 对；B 错"\n{shuffle}'
    tutor("paper --out exam --bank", bank_file(text))
    assert sum("<li>A. x</li>" in page(version) for version in "AB") == (1 if shuffle else 2)


@pytest.mark.parametrize("lang", ["en", "zh"])
def test_any_id_heads_its_own_columns(tutor, bank_file, lang):
    ids = ["mean", "q1", "q_2", "第4题", "answer", "mark"]
    bank = bank_file("".join(f'[[question]]\nid = "{i}"\nprompt = "?"\nanswer = 7\n' for i in ids))
    tutor(f"paper --lang {lang} --versions 1 --out exam --bank", bank)
    book = openpyxl.load_workbook("exam/marks.xlsx")
    book.active.append(["1", "", "", "A", *["7", ""] * len(ids)])
    book.active.append(["2", "", "", "A", *["", "0.5"] * len(ids)])
    book.save("exam/marks.xlsx")
    tutor("grade exam/marks.xlsx --out results")
    assert [grades()[student]["total"] for student in "12"] == ["6", "3"]


def test_two_marks_that_disagree_go_to_review_until_they_agree(exam, tutor):
    enter(("1", "A", {}, ZEROS | {"theta-mean": 2}))
    tutor("grade exam --out results")
    for mark, waiting in ((1, "1"), (2, "0")):
        book = openpyxl.load_workbook("results/review.xlsx")
        assert book.active["C2"].value == "theta-mean"
        book.active["I2"] = mark
        book.save("results/review.xlsx")
        tutor("grade exam --out results")
        assert (grades()["1"]["total"], grades()["1"]["needs_review"]) == (str(mark), waiting)


def test_the_table_of_marks_is_known_by_its_contents(exam, tutor):
    enter(("1", "A", {}, ZEROS | {"lda-gibbs-steps": 4}))
    Path("exam/marks.xlsx").rename("exam/期中.xlsx")
    tutor("grade exam/期中.xlsx --out results")
    assert grades()["1"]["total"] == "4"
    Path("exam/期中.xlsx").rename("期中.xlsx")
    with Path("期中.csv").open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows(openpyxl.load_workbook("期中.xlsx").active.values)
    tutor("paper --out resit --questions lda-story")
    for arguments in ("期中.xlsx", "期中.csv", "期中.xlsx --assignment resit"):
        assert "that exam's folder" in tutor(f"grade {arguments} --out other", status=1)


def test_typed_marks_with_no_version_a_skipped_cell_or_an_absence(exam, tutor):
    full = ZEROS | {"theta-mean": 2}
    enter(
        ("1", "", {}, full),
        ("2", "Q", {}, full),
        ("3", "A", {}, full | {"needs-counts": None}),
        ("4", "A", {}, {"theta-mean": "缺考"}),
        ("5", "Absent", dict.fromkeys(QUESTIONS, "absent"), {}),
        ("6", "A", {}, full | {"needs-counts": "缺考"}),
    )
    assert "Nothing handed in: 2." in tutor("grade exam --out results")
    found = [f"{row['total']} {row['needs_review']}" for row in grades().values()]
    assert found == ["2 4", "2 4", "2 1", "0 0", "0 0", "2 1"]
    pages = {path.stem: path.read_text("utf-8") for path in Path("results/feedback").iterdir()}
    assert {student: "tokens in topic 1" in text for student, text in pages.items()} == {
        "1": False,
        "2": False,
        "3": True,
        "6": True,
    }
    assert "No answer was wrong" not in Path("results/report.html").read_text("utf-8")


@pytest.mark.parametrize("roster", ["", "--roster exam/marks.xlsx"])
def test_filled_marks_are_not_overwritten_when_their_record_is_lost(exam, tutor, roster):
    enter(("1", "A", {}, ZEROS))
    before = Path("exam/marks.xlsx").read_bytes()
    for path in [*Path("exam").glob("*.html"), Path("exam/assignment.json")]:
        path.unlink()
    assert "marks.xlsx" in tutor(f"paper --out exam --questions lda-story {roster}", status=1)
    assert Path("exam/marks.xlsx").read_bytes() == before
