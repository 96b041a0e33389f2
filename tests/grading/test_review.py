"""The instructor's marks survive everything."""

import json
import os
from datetime import datetime
from pathlib import Path

import openpyxl
import pytest

from tutor_core import set_language
from tutor_kit.files import FileError
from tutor_kit.grading.scoring import pipeline as run

HEADER = ["student_id", "svd-energy", "lda-gibbs"]
ROWS = [["007", "3/4", "8/11"], ["7", "", "2/3 or 8/11"]]


@pytest.fixture
def marked(desk):
    desk.grade(desk.table([HEADER, *ROWS]))
    desk.enter("7", "lda-gibbs", mark=0.5, note="=Choose one.\n请只写一个。")


def scores(grades):
    return [(row["total"], row["needs_review"]) for row in grades.values()]


def test_doubtful_answers_come_first(desk):
    assert scores(desk.grade(desk.table([HEADER, *ROWS]))) == [("1", "0"), ("0", "1")]
    first, *others = desk.review()
    assert (first["student_id"], first["answer"]) == ("7", "2/3 or 8/11")
    assert [bool(row["attention"]) for row in (first, *others)] == [True, False, False, False]


def test_marks_and_notes_survive_while_automatic_feedback_is_replaced(desk, marked):
    desk.enter("007", "svd-energy", note="See me.")
    desk.grade()
    assert "Square each one" in desk.page("feedback/007.html")
    desk.table([HEADER, ROWS[1], ["007", "3/4", "2/3"]])
    for lang in ("zh", "en", "en"):
        set_language(lang)
        assert scores(desk.grade()) == [("0.5", "0"), ("0", "0")]
        assert "=Choose one.\n请只写一个。" in desk.page("feedback/7.html")
        assert "See me." in desk.page("feedback/007.html")
    assert "Correct." not in desk.page("feedback/007.html")


@pytest.mark.parametrize("question", ["lda-gibbs", "svd-energy"], ids=["answered", "blank"])
def test_a_mark_is_flagged_until_confirmed_once_its_answer_changes(desk, question):
    desk.grade(desk.table([HEADER, *ROWS]))
    desk.enter("7", question, mark=0.5)
    desk.table([HEADER, ["7", "1", "1"]])
    for _ in range(2):
        assert scores(desk.grade()) == [("0.5", "1")]
        assert "has changed" in desk.review()[0]["attention"]
    desk.enter("7", question, marked_answer=None)
    assert scores(desk.grade()) == [("0.5", "0")]


def test_a_mark_waits_for_a_student_who_drops_out_of_the_input(desk, marked):
    for _ in range(2):
        assert list(desk.grade(desk.table([HEADER, ROWS[0]]))) == ["007"]
        assert desk.noted("match no student")
    assert not Path("out/feedback/7.html").exists()
    assert scores(desk.grade(desk.table([HEADER, *ROWS])))[1] == ("0.5", "0")


def test_a_mark_keeps_its_share_when_the_points_change(desk, marked):
    for _ in range(2):
        assert desk.grade(questions=["lda-gibbs=4"])["7"]["total"] == "2"


def test_work_on_paper_can_be_marked(desk):
    roster = desk.table([["student_id"], ["007"], ["7"], ["8"]], "roster.csv")
    desk.grade(desk.table([HEADER, *ROWS]), roster=roster)
    desk.enter("8", "svd-energy", mark=1)
    assert desk.grade(roster=roster)["8"]["total"] == "1"
    assert "Everyone on the roster" in desk.page("report.html")


@pytest.mark.parametrize("typed", [0.5, "0.5", " .5 ", "0,5", "1/2", "50%", "０．５", "0.5分", "½"])
def test_a_mark_may_be_spelt_in_any_usual_way(desk, marked, typed):
    desk.enter("7", "lda-gibbs", mark=typed)
    assert desk.grade()["7"]["total"] == "0.5"


def test_a_mark_of_zero_counts(desk, marked):
    desk.enter("007", "lda-gibbs", mark=0)
    assert desk.grade()["007"]["total"] == desk.grade()["007"]["total"] == "0"


@pytest.mark.parametrize("typed", ["good", 5, -1, "nan", "1/0", datetime(2026, 1, 2)])
def test_a_bad_mark_stops_the_run_and_changes_nothing(desk, marked, typed):
    desk.enter("7", "lda-gibbs", mark=typed)
    before = desk.snapshot()
    with pytest.raises(FileError, match=r"review\.xlsx, row 2"):
        desk.grade()
    assert desk.snapshot() == before


@pytest.mark.parametrize("name", ["review.xlsx", ".tutor-results.json"])
@pytest.mark.parametrize("kept", [slice(0), slice(200), slice(200, None)], ids=str)
def test_a_damaged_file_of_the_folder_is_named_and_not_overwritten(desk, marked, name, kept):
    Path("out", name).write_bytes(Path("out", name).read_bytes()[kept])
    before = desk.snapshot()
    with pytest.raises(FileError, match=rf"{name} is damaged.* grade"):
        desk.grade()
    assert desk.snapshot() == before


def test_a_rearranged_copy_saved_as_csv_is_noticed_and_can_be_taken_in(desk, marked):
    header, *rows = openpyxl.load_workbook("out/review.xlsx").active.values
    desk.enter("7", "lda-gibbs", mark=None, note=None)
    rows = [
        ["My marks"],
        [cell.upper() for cell in header[::-1]],
        *(row[::-1] for row in rows[::-1]),
    ]
    desk.table(rows, "out/review.csv", "gb18030", ";")
    assert desk.grade()["7"]["total"] == "0"
    assert desk.noted("review.csv", "--marks")
    assert scores(desk.grade(marks="out/review.csv"))[1] == ("0.5", "0")
    assert desk.grade()["7"]["total"] == "0.5"


def test_a_short_table_of_marks_applies_to_the_present_answers(desk, marked):
    rows = [["student_id", "question", "mark"], ["007", "svd-energy", "1"]]
    assert scores(desk.grade(marks=desk.table(rows, "m.csv"))) == [("2", "0"), ("0.5", "0")]
    with pytest.raises(FileError, match=r"row 3.*different mark"):
        desk.grade(marks=desk.table([*rows, ["007", "svd-energy", "0"]], "m.csv"))


@pytest.mark.parametrize("above", [1, 2])
def test_marks_that_sorting_put_above_the_header_count(desk, marked, above):
    rows = [["007", "svd-energy", "1"], ["007", "lda-gibbs", "0.25"]]
    rows.insert(above, ["student_id", "question", "mark"])
    assert desk.grade(marks=desk.table([["My marks"], *rows], "m.csv"))["007"]["total"] == "1.25"


def test_marks_above_a_second_wider_header_are_not_dropped(desk, marked):
    header = ["student_id", "question", "mark"]
    rows = [header, ["007", "svd-energy", "0"], [*header, "note"], ["7", "svd-energy", "1", "good"]]
    with pytest.raises(FileError, match="row 3"):
        desk.grade(marks=desk.table(rows, "m.csv"))


def test_whatever_was_edited_is_kept(desk, marked):
    edited = Path("out/review.xlsx").read_bytes()
    Path("out/grades.csv").write_text("my own work")
    desk.grade()
    assert {path.read_bytes() for path in Path("out/earlier").iterdir()} == {edited, b"my own work"}
    assert desk.noted("grades.csv had been edited")


@pytest.mark.parametrize("name", ["grades.csv", "review.xlsx", "report.html", "7.html"])
@pytest.mark.parametrize("fault", [PermissionError(13, "in use"), KeyboardInterrupt()], ids=repr)
def test_a_locked_file_or_an_interruption_changes_nothing(desk, marked, monkeypatch, name, fault):
    before, replace = desk.snapshot(), os.replace

    def fail(source, target):
        if Path(target).name == name:
            raise fault
        replace(source, target)

    monkeypatch.setattr(os, "replace", fail)
    with pytest.raises(FileError if isinstance(fault, OSError) else KeyboardInterrupt):
        desk.grade(desk.table([HEADER, *ROWS, ["8", "1", "1"]]))
    assert desk.snapshot() == before


def test_marks_saved_during_a_run_are_not_overwritten(desk, marked, monkeypatch):
    with monkeypatch.context() as patch, pytest.raises(FileError, match="saved during"):
        patch.setattr(run, "write_report", lambda *_, **__: desk.enter("7", "lda-gibbs", mark=1))
        desk.grade()
    assert desk.grade()["7"]["total"] == "1"


def test_an_input_is_never_overwritten(desk):
    Path("out").mkdir()
    desk.table([HEADER, *ROWS], "out/grades.csv")
    before = desk.snapshot()
    with pytest.raises(FileError, match="is an input"):
        desk.grade("out/grades.csv")
    assert desk.snapshot() == before


@pytest.mark.parametrize("cells", [{"auto_score": 1}, {"answer": "8/11"}, {"status": "correct"}])
def test_typing_over_another_column_is_pointed_out(desk, marked, cells):
    desk.enter("007", "lda-gibbs", auto_score="1.00")  # as a number's format may show it
    desk.grade()
    assert not desk.notes
    desk.enter("007", "svd-energy", **cells)
    assert desk.grade()["007"]["total"] == "1"
    assert desk.noted("outside the columns mark and note", "(007, svd-energy).")


def test_a_column_of_ones_own_is_pointed_out(desk, marked):
    book = openpyxl.load_workbook("out/review.xlsx")
    book.active["P1"], book.active["P3"] = "my mark", 1
    book.save("out/review.xlsx")
    desk.grade()
    assert desk.noted("were not read: my mark.")


@pytest.mark.parametrize("damage", [{"files": 7}, {"inputs": [1]}, {"most": "x"}, {"rows": [[]]}])
def test_a_record_with_a_damaged_field_is_named_and_deleting_it_loses_no_mark(desk, marked, damage):
    record = Path("out/.tutor-results.json")
    record.write_text(json.dumps(json.loads(record.read_bytes()) | damage))
    with pytest.raises(FileError, match=r"is damaged\. Delete it"):
        desk.grade()
    record.unlink()
    assert desk.grade()["7"]["total"] == "0.5"


def test_a_copys_mark_that_replaces_another_goes_to_review(desk, marked):
    desk.table([["student_id", "question", "mark"], ["7", "lda-gibbs", "1"]], "m.csv")
    assert scores(desk.grade(marks="m.csv"))[1] == ("1", "1")
    assert "replaced another here, 0.5" in desk.review()[0]["attention"]
