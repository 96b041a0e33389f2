"""Answer files, folders and zips, and students who hand in twice."""

import shutil
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

import pytest

from tutor_kit.files import FileError
from tutor_kit.grading import selection
from tutor_kit.grading.collect import archives

OTHER_ASSIGNMENT = b'{"format": "tutor-answers", "version": 1, "assignment": "x", "answers": {}}'


@pytest.fixture
def handed(desk):
    desk.answer_file("in/a.json", "1", {"svd-energy": "0.9", "lda-gibbs": "8/11"})
    desk.answer_file("in/b.json", "2", {"lda-gibbs": "8/11"}, total=99)


def totals(grades):
    return {key: (row["total"], row["max_total"]) for key, row in grades.items()}


def test_files_alone_by_folder_or_by_zip(desk, handed):
    Path("in/.DS_Store").write_bytes(b"\0")
    shutil.make_archive("all", "zip", "in")
    with ZipFile("outer.zip", "w") as archive:
        archive.write("all.zip", "Student_1_file/all.zip")
        archive.writestr("__MACOSX/._all.zip", b"\0")
    for inputs in (["in/a.json", "in/b.json"], ["in"], ["all.zip"], ["outer.zip"]):
        assert totals(desk.grade(*inputs)) == {"1": ("2", "14"), "2": ("1", "14")}
        assert desk.notes == []


@pytest.mark.parametrize(
    ("names", "encoding"),
    [
        (["第一次作业本"], "gb18030"),
        (
            ["岳华", "张秀英", "李桂兰", "刘建国", "陈丽", "杨勇"],
            "gb18030",
        ),  # 岳华 alone seems Korean
        (["Jürgen Müller", "Zoë Smith", "Ángel Muñoz", "Inès Dubois"], "cp850"),
    ],
)
def test_a_zip_from_windows_keeps_its_files_names(desk, handed, names, encoding):
    encoded = [name.encode(encoding) for name in names]
    stand_ins = [str(number) * len(name) for number, name in enumerate(encoded)]
    with ZipFile("all.zip", "w") as archive:
        archive.write("in/a.json")
        for stand_in in stand_ins:
            archive.writestr(f"{stand_in}_homework.docx", b"")
    packed = Path("all.zip").read_bytes()
    for stand_in, name in zip(stand_ins, encoded, strict=True):
        packed = packed.replace(stand_in.encode(), name)
    Path("all.zip").write_bytes(packed)
    desk.grade("all.zip")
    assert all(desk.noted(f"{name}_homework.docx") for name in names)


def test_results_inside_the_input_folder_are_not_read_as_answers(desk, handed):
    assert desk.grade(".") == desk.grade(".")
    assert desk.notes == []


@pytest.mark.parametrize(
    ("name", "data", "reason"),
    [
        ("c.json", b'{"format": "tutor-answers", "vers', "damaged"),
        ("c.json", b"", "damaged"),
        ("c.json", b"[" * 100_000, "damaged"),
        ("c.json", b'{"format": "tutor-answers"}', "damaged"),
        ("c.json", b"[1]", "not an answer file"),
        ("c.json", b'{"format": "tutor-answers", "version": 2}', "later release"),
        ("c.json", b'{"format": "tutor-answers", "version": 1, "answers": [1]}', "damaged"),
        ("c.json", OTHER_ASSIGNMENT, "--assignment"),
        ("c.json", bytes(range(256)), "damaged"),
        ("c.json", b" " * 2**21, "limit of 1 MB"),
        ("c.html", b"<!doctype html>", "not an answer file"),
        ("c.xlsx", b"PK\x03\x04 cut short", "damaged"),
        ("c.zip", b"PK\x03\x04 cut short", "damaged"),
        ("c.csv", b'student_id,svd-energy\n3,"0.9\n4,0.9\n', "line 2"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_one_bad_file_is_named_and_stops_nothing(desk, handed, name, data, reason):
    Path("in", name).write_bytes(data)
    assert list(desk.grade("in")) == ["1", "2"]
    assert desk.noted(name, reason)
    assert name in desk.page("report.html")


def test_one_damaged_member_of_a_zip_stops_nothing(desk, handed):
    with ZipFile("all.zip", "w") as archive:
        archive.write("in/a.json", "../../a.json")
        archive.write("in/b.json")
    Path("all.zip").write_bytes(Path("all.zip").read_bytes().replace(b"99", b"98"))
    assert list(desk.grade("all.zip")) == ["1"]
    assert desk.noted("b.json", "damaged")


@pytest.mark.parametrize(("limit", "value"), [("MAX_ARCHIVE", 5000), ("MAX_ENTRIES", 1)])
def test_an_archive_past_a_limit_is_refused(desk, monkeypatch, limit, value):
    monkeypatch.setattr(archives, limit, value)
    with ZipFile("big.zip", "w", ZIP_DEFLATED) as archive:
        archive.writestr("a.json", " " * 3000)
        archive.writestr("b.json", " " * 3000)
    with pytest.raises(FileError, match="holds more than the limit"):
        desk.grade("big.zip")


def test_zips_may_not_nest_without_end(desk, handed):
    inner = "in/a.json"
    for depth in range(3):
        with ZipFile(f"{depth}.zip", "w") as archive:
            archive.write(inner)
        inner = f"{depth}.zip"
    with pytest.raises(FileError, match="too deep"):
        desk.grade(inner)


def test_too_many_answers_are_refused(desk, handed, monkeypatch):
    monkeypatch.setattr(selection, "MAX_ANSWERS", 3)
    with pytest.raises(FileError, match="limit of 3 answers"):
        desk.grade("in")


def test_a_variant_from_the_site_is_graded_with_its_numbers(desk):
    for student, X in (("1", [[3, 2], [2, 3]]), ("2", "nonsense")):
        answers = {"svd-energy": {"text": "25/26", "numbers": {"X": X}}, "no-such": "1"}
        desk.answer_file(f"in/{student}.json", student, answers)
    grades = desk.grade("in")
    assert [(row["total"], row["needs_review"]) for row in grades.values()] == [
        ("1", "0"),
        ("0", "1"),
    ]
    assert desk.noted("no-such")


def test_a_decimal_that_may_have_lost_a_zero_goes_to_review(desk):
    Path("hw").mkdir()
    Path("hw/assignment.json").write_text(
        '{"format": "tutor-assignment", "version": 1, "id": "x", "title": "", "language": "en",'
        '"points": {"svd-energy": 1}, "roster": {"1": ""},'
        '"numbers": {"1": {"svd-energy": {"X": [[25, 0], [0, 24]]}}}}'
    )  # the key is 625/1201 = 0.5204…
    desk.table([["student_id", "svd-energy"], ["1", 0.52]], "a.xlsx")
    assert desk.grade("a.xlsx", assignment="hw")["1"]["needs_review"] == "1"
    assert "0.520 would earn 1" in desk.review()[0]["attention"]


@pytest.mark.parametrize(("keep", "total"), [("last", "0.5"), ("first", "0"), ("best", "1")])
def test_of_several_submissions_the_stated_one_counts(desk, keep, total):
    for name, day, text in (("a", 3, "0.73"), ("b", 1, "2/3"), ("c", 2, "8/11"), ("d", 4, "")):
        saved_at = f"2026-03-0{day}T09:00:00.000Z"
        desk.answer_file(f"in/{name}.json", "1", {"lda-gibbs": text}, saved_at=saved_at)
    assert desk.grade("in", keep=keep)["1"]["total"] == total
    assert desk.noted("more than once", f"The {keep} counts", "a.json", "b.json", "c.json")
    assert desk.page("report.html").count("<li>lda-gibbs:") == 3


@pytest.mark.parametrize(
    ("times", "total"),
    [(["", ""], "0"), (["2026/10/1 9:00", "2026/9/30 10:00"], "1"), (["2/1/26", "1/2/26"], "0")],
)
def test_in_a_table_the_time_decides_or_else_the_order(desk, times, total):
    desk.table(
        [["学号", "提交答卷时间", "svd-energy"], ["1", times[0], "0.9"], ["1", times[1], "1"]]
    )
    assert desk.grade()["1"]["total"] == total
