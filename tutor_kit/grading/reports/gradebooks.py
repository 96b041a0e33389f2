"""The class's grades as tables: CSV, xlsx, and the files that Canvas and Moodle import."""

import re
from pathlib import Path

from tutor_core.language import say
from tutor_kit.files.excel_write import Cells, write_csv, write_xlsx
from tutor_kit.grading.notes import Warn
from tutor_kit.grading.safe_text import number
from tutor_kit.grading.scoring.results import Result

# Canvas takes a header that holds one of these for a total of its own, and drops the column.
_CANVAS_TOTAL = re.compile("(Current|Final|Override) (Score|Points|Grade|Status)", re.I)


def write_grades(folder: Path, results: list[Result], *, timed: bool) -> None:
    """Write ``grades.csv`` and its workbook. ``timed`` adds when each student handed in."""
    scores = [*(a.question for a in results[0].answers), "total", "max_total", "needs_review"]
    columns = [("student_id", 22, "text"), ("name", 18, "text")]
    columns += [(header, len(header) + 4, "number") for header in scores]
    rows: list[Cells] = [
        [r.student_id, r.name, *(a.score for a in r.answers), r.total, r.max_total, r.needs_review]
        for r in results
    ]
    if timed:
        columns += [("submitted", 20, "text"), ("late", 8, "number"), ("clock", 10, "text")]
        pairs = zip(rows, results, strict=True)
        rows = [[*row, r.submitted, int(bool(r.late)), r.clock] for row, r in pairs]
    if any(result.section for result in results):
        columns.append(("section", 18, "text"))
        rows = [[*row, result.section] for row, result in zip(rows, results, strict=True)]
    write_csv(folder / "grades.csv", [[header for header, _, _ in columns], *rows], number)
    write_xlsx(folder / "grades.xlsx", "grades", columns, rows)


def write_imports(folder: Path, title: str, results: list[Result], warn: Warn) -> None:
    """Write ``canvas.csv`` and ``moodle.csv``."""
    # One unknown student aborts Moodle's import, and an absence is the instructor's to judge.
    known = [result for result in results if result.is_known and result.present]
    if (header := _CANVAS_TOTAL.sub(r"\1-\2", title)) != title:
        warn(say("grading.out.canvas", header=header))
    canvas: list[Cells] = [
        # "ID" is Canvas's own key. It looks a student up by SIS id, then by login, then by name.
        ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", header],
        ["Points Possible", None, None, None, None, results[0].max_total],
    ]
    for r in known:
        student = r.name or r.student_id
        canvas.append([student, None, r.student_id, r.student_id, r.section, r.total])
    write_csv(folder / "canvas.csv", canvas, number)
    moodle: list[Cells] = [[r.student_id, r.name, r.total] for r in known]
    write_csv(folder / "moodle.csv", [["ID number", "Full name", title], *moodle], number)
