"""An instructor at a terminal, in an empty folder."""

import csv
import json
from pathlib import Path

import openpyxl
import pytest

from tutor_kit.grading import assign, grade
from tutor_kit.grading.handout import homework
from tutor_kit.grading.reports import book_links


class Desk:
    """Writes inputs, grades them into ``out`` and reads the results back."""

    def __init__(self):
        self.notes = []

    def table(self, rows, name="answers.csv", encoding="utf-8", delimiter=","):
        if name.endswith(".xlsx"):
            return self.workbook({"Sheet1": rows}, name)
        with Path(name).open("w", encoding=encoding, newline="") as file:
            csv.writer(file, delimiter=delimiter).writerows(rows)
        return name

    def workbook(self, sheets, name="book.xlsx"):
        book = openpyxl.Workbook()
        book.remove(book.active)
        for title, rows in sheets.items():
            sheet = book.create_sheet(title)
            for row in rows:
                sheet.append(row)
        book.save(name)
        return name

    def assign(self, roster, *questions):
        """Set homework, and return the option with which it is graded."""
        assign(roster, "hw", questions=questions)
        return {"assignment": "hw"}

    def answer_file(self, path, student_id, answers, **fields):
        answers = {q: a if isinstance(a, dict) else {"text": a} for q, a in answers.items()}
        file = {"format": "tutor-answers", "version": 1, "assignment": None, "name": ""}
        file |= {"student_id": student_id, "answers": answers, **fields}
        Path(path).parent.mkdir(exist_ok=True)
        Path(path).write_text(json.dumps(file), "utf-8")
        return path

    def grade(self, *inputs, **options):
        """Return the rows of grades.csv by student id."""
        self.notes.clear()
        grade(inputs or ["answers.csv"], "out", warn=self.notes.append, **options)
        return {row["student_id"]: row for row in self.csv("grades.csv")}

    def csv(self, name):
        with Path("out", name).open(encoding="utf-8-sig", newline="") as file:
            return list(csv.DictReader(file))

    def page(self, name):
        return Path("out", name).read_text("utf-8")

    def noted(self, *words):
        return any(all(word in note for word in words) for note in self.notes)

    def review(self):
        header, *rows = openpyxl.load_workbook("out/review.xlsx").active.values
        return [dict(zip([h.split()[-1] for h in header], row, strict=True)) for row in rows]

    def enter(self, student_id, question, **cells):
        """Type in the review file, as in a spreadsheet program."""
        book = openpyxl.load_workbook("out/review.xlsx")
        header, *rows = book.active.rows
        (row,) = (r for r in rows if (r[0].value, r[2].value) == (student_id, question))
        for name, value in cells.items():
            row[[cell.value.split()[-1] for cell in header].index(name)].value = value
        book.save("out/review.xlsx")

    def snapshot(self, folder="out"):
        return {path: path.read_bytes() for path in Path(folder).rglob("*") if path.is_file()}


@pytest.fixture
def desk(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(book_links, "BUILT_SITE", tmp_path / "no-site")
    monkeypatch.setattr(homework, "MIN_DRAWS", 1)
    return Desk()
