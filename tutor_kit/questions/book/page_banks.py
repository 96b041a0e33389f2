"""Finds the book's own banks, one for each page, and the module of mathematics beside each.

Only here does a question meet Python, and no file outside the package is read.
"""

from importlib import import_module
from pathlib import Path

from tutor_kit.questions.book.book_calculation import calculation_from
from tutor_kit.questions.book.mathematics import Mathematics
from tutor_kit.questions.own.bank_errors import BankError, naming
from tutor_kit.questions.own.question_kinds import question_from
from tutor_kit.questions.own.toml_syntax import tables_in
from tutor_kit.quiz.question import Question

FOLDER = Path(__file__).parents[1]
# These pages are listed first, in this order. Any other follows them, by its name.
FIRST = (
    "orientation lsa nmf plsa lda pca choosing "
    "deeper-svd deeper-pca deeper-em deeper-mcmc deeper-lda deeper-variational deeper-measures"
)


def read_book() -> dict[str, Question]:
    """Return the questions of every page, by id."""
    book: dict[str, Question] = {}
    found = sorted(path.stem for path in FOLDER.glob("*.toml"))
    for page in dict.fromkeys(FIRST.split() + found):
        path, mathematics = FOLDER / f"{page}.toml", _mathematics(page)
        tables = tables_in(path.read_text("utf-8"), path)
        for position, table in enumerate(tables, 1):
            with naming(position, table, path):
                if "example" in table:
                    question = calculation_from(table, tables, page, mathematics)
                else:
                    question = question_from(table, page)
                if question.page != page:
                    raise BankError("page.anchor", page=page)
                if book.setdefault(question.id, question) is not question:
                    raise BankError("id.twice")
    return book


def _mathematics(page: str) -> dict[str, type[Mathematics]]:
    """Return the classes of a page's module by their ids. A page need not have a module."""
    name = page.replace("-", "_")
    if not (FOLDER / f"{name}.py").exists():
        return {}
    members = vars(import_module(f"tutor_kit.questions.{name}")).values()
    classes = [each for each in members if isinstance(each, type) and issubclass(each, Mathematics)]
    return {each.id: each for each in classes if "id" in vars(each)}
