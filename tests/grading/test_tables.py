"""Answer tables and rosters, as people save them."""

from datetime import datetime
from pathlib import Path

import openpyxl
import pytest

from tutor_kit.files import FileError
from tutor_kit.grading.scoring.dated_fractions import fractions_behind

HEADER = ["student_id", "name", "svd-energy", "lda-gibbs", "nmf-shapes"]
ROWS = [
    ["00731", "张三", "9/10", "8/11", "100×20, 20×5000"],
    ["731", "Li, Ming", "百分之九十", "2/3", "W: 100x20; H: 20x5000"],
    ["2026000000000001234", "李四", "3/4", "0.73", ""],
]
GRADES = [
    "student_id,name,svd-energy,lda-gibbs,nmf-shapes,total,max_total,needs_review",
    "00731,张三,1,1,1,3,3,0",
    '731,"Li, Ming",1,0,1,2,3,0',
    "2026000000000001234,李四,0,0.5,0,0.5,3,0",
]


@pytest.mark.slow
@pytest.mark.parametrize(
    "saving",
    [
        {},
        {"encoding": "utf-8-sig"},
        {"encoding": "gb18030"},
        {"encoding": "utf-16", "delimiter": "\t", "name": "answers.txt"},
        {"delimiter": ";"},
        {"delimiter": "\t", "name": "ANSWERS.TSV"},
        {"name": "answers.xlsx"},
    ],
    ids=str,
)
@pytest.mark.parametrize(
    "rows",
    [
        [HEADER, *ROWS],
        [["Quiz 1, autumn"], [], HEADER, [""] * 5, ROWS[0], [], *ROWS[1:], []],
        [["2026", ""], ["Quiz 1", "Autumn"], *ROWS[:2], HEADER, ROWS[2]],
        [["学号", "姓名", *HEADER[2:]], *ROWS],
        [[" Student ID ", "NAME", "SVD Energy", "LDA_Gibbs", "Q3 [nmf-shapes]"], *ROWS],
        [
            HEADER,
            ROWS[0],
            HEADER,
            *ROWS[1:],
            ["Average", "", "0.7"],
            ["Exported on Monday"],
            ["---"],
        ],
    ],
    ids=["clean", "title", "sorted", "chinese", "respelt", "footers"],
)
def test_one_table_gives_the_same_grades_however_it_is_saved(desk, rows, saving):
    desk.grade(desk.table(rows, **saving))
    assert Path("out/grades.csv").read_text("utf-8-sig").splitlines() == GRADES


def test_ids_are_unchanged_in_every_output(desk):
    desk.grade(desk.table([HEADER, *ROWS]))
    ids = [row[0] for row in ROWS]
    sheet = list(openpyxl.load_workbook("out/grades.xlsx").active.values)
    assert [row[0] for row in sheet[1:]] == ids
    assert sheet[3][2:] == (0, 0.5, 0, 0.5, 3, 0)
    assert [row["SIS User ID"] for row in desk.csv("canvas.csv")[1:]] == ids
    assert [row["ID number"] for row in desk.csv("moodle.csv")] == ids
    assert {row["student_id"] for row in desk.review()} == set(ids)
    assert all(f">{each}</a>" in desk.page("report.html") for each in ids)
    assert all(each in desk.page(f"feedback/{each}.html") for each in ids)


def test_damaged_and_missing_ids_are_reported_and_never_merged(desk):
    rows = [["2.026E+18", "A", "0.9"], ["2.026E+18", "B", "1"], ["", "C", "0.9"], ["7", "D", "1"]]
    grades = desk.grade(desk.table([HEADER[:3], *rows]))
    assert [row["name"] for row in grades.values()] == ["A", "B", "C", "D"]
    assert desk.noted("answers.csv:2", "2.026E+18", "damaged by a spreadsheet")
    assert desk.noted("answers.csv:4", "no student id")
    assert [row["ID number"] for row in desk.csv("moodle.csv")] == ["7"]


def test_a_long_id_stored_as_a_number_is_damaged(desk):
    desk.grade(desk.table([HEADER[:3], [2026000000000001234, "A", 0.9]], "a.xlsx"))
    assert desk.noted("2.026E+18", "damaged")


@pytest.mark.parametrize(
    ("question", "cell", "fraction"),
    [
        ("plsa-responsibility", "12月13日", "12/13"),
        ("plsa-responsibility", "13-Dec", "12/13"),
        ("plsa-responsibility", "Dec-13", "12/13"),
        ("plsa-responsibility", datetime(2026, 12, 13), "12/13"),
        ("plsa-responsibility", datetime(2013, 12, 1), "12/13"),
        ("lda-gibbs", "11-Aug", "8/11"),
        ("lda-gibbs", "08-Nov-26", "8/11"),
        ("lda-gibbs", "2026/8/11", "8/11"),
        ("lda-gibbs", "8/11/2026", "8/11"),
        ("lda-gibbs", 46245, "8/11"),
        ("lda-gibbs", "2月3日", "2/3"),
    ],
)
def test_a_date_goes_to_review_with_the_likely_fraction(desk, question, cell, fraction):
    grades = desk.grade(desk.table([["student_id", question], ["1", cell]], "a.xlsx"))
    (row,) = desk.review()
    assert (grades["1"]["total"], grades["1"]["needs_review"]) == ("0", "1")
    assert row["status"] == "unreadable"
    assert f"probably {fraction}," in row["attention"]


@pytest.mark.parametrize("text", ["8/11", "0.5", "2, 0", "maybe 3", "may", "20/30/40", "5000", ""])
def test_other_answers_are_not_dates(text):
    assert fractions_behind(text) == []


def test_number_cells_are_read_as_they_show(desk):
    book = openpyxl.Workbook()
    book.active.append(["student_id", "svd-energy", "lda-gibbs"])
    book.active.append([731, 0.9, 8 / 11])
    for cell, shown in zip(book.active[2], ["00000", "0%", "# ??/??"], strict=True):
        cell.number_format = shown
    book.create_sheet("Cover", 0).append(["Quiz 1"])
    book.save("a.xlsx")
    assert desk.grade("a.xlsx")["00731"]["total"] == "2"
    assert "9/10" in desk.review()[0]["read_as"]


def test_a_row_split_at_a_comma_goes_to_review(desk):
    Path("answers.csv").write_text("student_id,pca-eigenvalues,svd-energy\n1,2,0,0.9\n")
    assert desk.grade()["1"]["needs_review"] == "2"


def test_headers_are_mapped_once(desk):
    header = [
        "序号",
        "提交答卷时间",
        "来自IP",
        "1、您的学号：",
        "2、姓名",
        "3、能量？",
        "4、概率？",
    ]
    desk.table([header, ["1", "2026/3/5 9:03:11", "-", "007", "张三", "0.9", "(空)"]])
    with pytest.raises(FileError, match=r"open out.columns\.csv.*svd-energy"):
        desk.grade()
    mapping = Path("out/columns.csv")
    filled = mapping.read_text("utf-8-sig").replace("能量？,", "能量？,svd-energy")
    mapping.write_text(filled.replace("概率？,", "概率？,lda-gibs"), "gb18030")
    with pytest.raises(FileError, match="row 8: “lda-gibs” is not a question id"):
        desk.grade()
    mapping.write_text(filled.replace("概率？,", "概率？,LDA-Gibbs"), "gb18030")
    for _ in range(2):
        assert list(desk.grade()["007"].values()) == ["007", "张三", "1", "0", "1", "2", "0"]
    assert desk.noted("ignored: 序号, 来自IP.")


def test_microsoft_forms_row_numbers_are_not_ids(desk):
    header = ["ID", "Start time", "Completion time", "Email", "Name"]
    header += ["Points - svd-energy", "svd-energy"]
    desk.table([header, ["1", "", "", "a@example.org", "A", "0", "0.9"]])
    assert desk.grade()["a@example.org"]["total"] == "1"
    desk.table([[*header, "Student ID"], ["1", "", "", "anonymous", "", "0", "0.9", "42"]])
    assert list(desk.grade()) == ["42"]


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ([], "lists no students"),
        ([HEADER], "lists no students"),
        ([["who", "svd-energy"], ["1", "0.9"]], "no column headed student_id"),
        ([["id", "svd-energy", "SVD-energy"], ["1", "1", "2"]], "columns 2 and 3"),
    ],
)
def test_a_table_that_cannot_be_used_names_the_cause(desk, rows, message):
    with pytest.raises(FileError, match=message):
        desk.grade(desk.table(rows))


@pytest.mark.parametrize(
    "rows",
    [
        [["学号", "姓名"], ["S01", "Ann Lee"], ["007", "Bo Wu"]],
        [
            ["Student", "ID", "SIS User ID", "SIS Login ID", "Section"],
            ["    Points Possible"],
            ["Ann Lee", "51", "S01", "ann", "A"],
            ["Bo Wu", "52", "007", "bo", "A"],
        ],
        [
            ["First name", "Last name", "ID number", "Email address"],
            ["Ann", "Lee", "S01", "a@example.org"],
            ["Bo", "Wu", "007", "b@example.org"],
        ],
    ],
    ids=["plain", "canvas", "moodle"],
)
def test_a_roster_shows_who_is_missing_and_who_is_unknown(desk, rows):
    desk.table([["student_id", "svd-energy"], ["ｓ０１", "0.9"], ["7", "0.9"]])
    grades = desk.grade(roster=desk.table(rows, "roster.csv"))
    found = [(key, row["name"], row["total"]) for key, row in grades.items()]
    assert found == [("S01", "Ann Lee", "1"), ("007", "Bo Wu", "0"), ("7", "", "1")]
    assert desk.noted("7 is not on the roster", "It may be 007 (Bo Wu)")
    assert "<li>007 Bo Wu</li>" in desk.page("report.html")
    assert [row["ID number"] for row in desk.csv("moodle.csv")] == ["S01"]


@pytest.mark.parametrize(
    ("row", "message"), [(["1", "B"], "row 3.*another name"), (["2,026E+18", "B"], "damaged")]
)
def test_a_doubtful_roster_is_refused(desk, row, message):
    roster = desk.table([["student_id", "name"], ["1", "A"], row], "roster.csv")
    with pytest.raises(FileError, match=message):
        desk.grade(desk.table([HEADER, *ROWS]), roster=roster)


def test_ids_that_an_export_shields_from_excel_are_read_bare(desk):
    Path("answers.csv").write_text('学号,svd-energy\n="007",0.9\n\'008,0.9\n', "utf-8")
    assert list(desk.grade()) == ["007", "008"]


def test_a_heading_or_a_count_in_the_column_of_ids_is_no_student(desk):
    rows = [["序号", "学号", "姓名"], ["", "一班"], [1, "1", "甲"], [2, "2"], ["", "共2人"]]
    answers = desk.table([["学号", "svd-energy"], ["1", "0.9"]])
    assert list(desk.grade(answers, roster=desk.table(rows, "roster.csv"))) == ["1", "2"]
    assert desk.noted("共2人")


def test_one_id_from_two_addresses_replaces_nobodys_work(desk):
    header = ["Email Address", "Student ID", "svd-energy"]
    grades = desk.grade(desk.table([header, ["a@x.edu", 1, "0.9"], ["b@x.edu", 1, "0.7"]]))
    found = {who: (row["total"], row["needs_review"]) for who, row in grades.items()}
    assert found == {"1": ("1", "1"), "1 (b@x.edu)": ("0", "1")}


def test_a_class_has_one_spelling_and_those_without_one_are_named(desk):
    rows = [[n, section, "0.9"] for n, section in enumerate(["mon １", "Mon 1", "Mon 1", ""])]
    grades = desk.grade(desk.table([["student_id", "section", "svd-energy"], *rows]))
    assert [row["section"] for row in grades.values()] == ["Mon 1"] * 3 + [""]
    assert desk.noted("no class, though others do: 3.")
