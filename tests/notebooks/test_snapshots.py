"""nbval passes a notebook with no stored outputs, so check that there is something to compare."""

import ast

import nbformat
import pytest

from tests.notebooks.refresh import BOOK, HERE, code_cells, read_page

PAGES = sorted(f"{path.parent.name}/{path.stem}" for path in BOOK.glob("*/*.md"))
REFRESH = "run `make snapshots`"


def shows_something(source):
    last = ast.parse(source).body[-1]
    return isinstance(last, ast.Expr) or bool(getattr(last, "decorator_list", None))


def test_there_is_one_snapshot_for_each_page():
    stored = sorted(f"{path.parent.name}/{path.stem}" for path in HERE.glob("*/*.ipynb"))
    assert stored == PAGES, REFRESH


@pytest.mark.parametrize("page", PAGES)
def test_snapshot_is_fresh_and_holds_outputs(page):
    stored = nbformat.read(HERE / f"{page}.ipynb", 4).cells
    written = code_cells(read_page(*page.split("/")))
    assert [cell.source for cell in stored] == [cell.source for cell in written], REFRESH
    assert any(cell.outputs for cell in stored), REFRESH
    for cell in stored:
        assert cell.execution_count, REFRESH
        assert cell.outputs or not shows_something(cell.source), REFRESH
        assert "nbval" not in (cell.source + str(cell.metadata)).lower()
