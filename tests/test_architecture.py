"""Imports run one way, as docs/architecture.md draws them."""

import ast
from pathlib import Path

import pytest

import tutor_core

PACKAGE = Path(tutor_core.__file__).parent
BASE = {"language", "typeset", "progress", "files", "spreadsheets"}
MAY_USE = {
    **dict.fromkeys(BASE, frozenset()),
    **dict.fromkeys(["models", "exact", "corpus", "site"], frozenset()),
    "evaluate": {"models"},
    "quiz": {"exact"},
    "grading": {"quiz"},
    "display": {"models", "exact", "corpus", "evaluate", "quiz"},
    "cli": {"grading", "quiz"},
}
MODULES = [path for path in sorted(PACKAGE.rglob("*.py")) if path != PACKAGE / "__init__.py"]


def imported(path):
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.Import | ast.ImportFrom):
            prefix = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
            yield from (prefix + alias.name for alias in node.names)


@pytest.mark.parametrize("path", MODULES, ids=lambda path: path.relative_to(PACKAGE).as_posix())
def test_imports_run_one_way(path):
    layer = path.relative_to(PACKAGE).parts[0].removesuffix(".py")
    used = {name.split(".")[1] for name in imported(path) if name.startswith("tutor_core.")}
    assert used <= {layer} | BASE | MAY_USE[layer]
