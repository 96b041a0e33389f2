"""The class report."""

from pathlib import Path
from statistics import fmean, median

from tutor_kit.grading.notes import Notes
from tutor_kit.grading.rendering import write_page
from tutor_kit.grading.reports import analysis
from tutor_kit.grading.reports.book_links import Book
from tutor_kit.grading.scoring.answer_marking import Rules
from tutor_kit.grading.scoring.results import Result


def write_report(
    folder: Path,
    title: str,
    results: list[Result],
    rules: Rules,
    notes: Notes,
    book: Book,
    *,
    roster: bool,
) -> None:
    present = [result for result in results if result.present]
    totals, most = [result.total for result in present], results[0].max_total
    write_page(
        folder / "report.html",
        "report.html",
        title=title,
        results=results,
        present=present,
        most=most,
        mean=fmean(totals or [0]),
        median=median(totals or [0]),
        spread=analysis.spread(totals, most),
        items=analysis.questions(present, rules.selection.questions()),
        classes=analysis.classes(results),
        exercises=analysis.exercises(results),
        outcomes=analysis.OUTCOMES,
        notes=notes,
        roster=roster,
        deadline=rules.deadline,
        book=book.edition(public=False),
    )
