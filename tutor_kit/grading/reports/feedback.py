"""What goes back to the students: a page each, a table for a mail merge, and a zip for Moodle.

The marking of each student is called from here, so that one process both marks and writes a page.
"""

from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from tutor_core.language import say, sentences
from tutor_kit.files.excel_write import Cells, write_csv
from tutor_kit.grading.rendering import render
from tutor_kit.grading.reports.book_links import Book
from tutor_kit.grading.safe_text import clean, number
from tutor_kit.grading.scoring.answer_marking import Checked
from tutor_kit.grading.scoring.results import Result


def explain(result: Result, checked: list[Checked], title: str, book: Book) -> bytes:
    """Return a student's feedback page, and put its summary in the result."""
    lines = [_line(position, each) for position, each in enumerate(checked, 1)]
    if result.late:
        lines.append(say("grading.feedback.late"))
    result.summary = "\n".join(lines)
    values = {"result": result, "checked": checked, "book": book.edition(public=True)}
    return render("feedback.html", title=title, **values)


def _line(position: int, checked: Checked) -> str:
    """Say in one line of plain text what an answer earned, and why."""
    answer, question, problem, _ = checked
    why = say(f"grading.status.{answer.outcome}")
    if problem and answer.mistakes and answer.outcome != "correct":
        why = problem.mistake_label(answer.mistakes[0]).replace("$", "")
    score = f"{number(answer.score)} / {number(answer.points)}"
    facts = {"n": position, "title": question.title(), "score": score, "why": why}
    line = say(f"grading.feedback.{'line' if question.title() else 'untitled'}", **facts)
    pending = say("grading.feedback.pending") if answer.needs_review else ""
    return sentences(line, clean(answer.mark.note) if answer.mark else "", pending)


def write_mail_merge(folder: Path, results: list[Result]) -> None:
    """Write ``feedback.csv``, with a row for each page but those of work that is held apart."""
    rows: list[Cells] = [["student_id", "name", "email", "total", "max_total", "feedback", "page"]]
    rows += [
        [r.student_id, r.name, r.email, r.total, r.max_total, r.summary, r.page]
        for r in results
        if r.summary and r.is_known
    ]
    write_csv(folder / "feedback.csv", rows, number)


def write_moodle_zip(folder: Path, results: list[Result]) -> None:
    """Write ``feedback.zip`` if work came from Moodle, which matches files by its own names.

    An account gets its student's page. If all its work is held apart, it gets the page on that.
    """
    known_last = sorted(results, key=lambda result: result.is_known)
    pages = {
        account: (account.moodle_prefix, folder / "feedback" / result.page)
        for result in known_last
        for account in result.uploaders
        if account.moodle_prefix
    }
    if pages:
        with ZipFile(folder / "feedback.zip", "w", ZIP_DEFLATED) as archive:
            for prefix, page in pages.values():
                if page.exists():
                    archive.write(page, f"{prefix}feedback.html")
