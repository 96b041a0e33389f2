"""Imports run one way, as docs/architecture.md draws them."""

import ast
from graphlib import TopologicalSorter
from importlib.util import resolve_name
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
BASE = {"language", "typeset", "progress", "templating", "chinese_font"}
CORE = {"models": set(), "exact": set(), "evaluate": {"models"}}
KIT = {
    "files": set(),
    "corpus": {"files"},
    "calculator": {"exact"},
    "quiz": {"exact"},
    "questions": {"files", "quiz", "exact"},
    "exercises": set(),
    "grading": {"files", "quiz", "questions", "exercises"},
    "topics": {"files", "corpus", "models", "evaluate"},
    "display": {*CORE, "files", "corpus", "calculator", "quiz", "questions", "exercises", "topics"},
    "site": {"display", "exercises"},
    "commands": {"files", "quiz", "questions", "grading", "topics"},
    "cli": {"commands"},
}
MODULES = {
    ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__"): path
    for package in ("tutor_core", "tutor_kit")
    for path in sorted((ROOT / package).rglob("*.py"))
}


def imported(source, package):
    """Yield every module of ours that the source imports, by its absolute name."""
    for node in ast.walk(ast.parse(source)):
        names = []
        if isinstance(node, ast.Import):
            names = [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            parent = resolve_name("." * node.level + (node.module or ""), package)
            children = (f"{parent}.{alias.name}" for alias in node.names)
            names = [child if child in MODULES else parent for child in children]
        yield from (name for name in names if name.startswith(("tutor_core", "tutor_kit")))


def imports_of(name):
    path = MODULES[name]
    return set(imported(path.read_text("utf-8"), ".".join(path.relative_to(ROOT).parts[:-1])))


def test_relative_imports_are_seen():
    source = "from ..grading import safe_text\nfrom . import form\nfrom .read import read"
    seen = ["tutor_kit.grading.safe_text", "tutor_kit.quiz.form", "tutor_kit.quiz.read"]
    assert list(imported(source, "tutor_kit.quiz")) == seen


@pytest.mark.parametrize("name", [n for n in MODULES if "." in n])
def test_imports_run_one_way(name):
    part, used = name.split(".")[1], imports_of(name)
    assert "tutor_core" not in used, "import from the part that holds the name"
    parts = {each.split(".")[1] for each in used if "." in each}
    assert parts <= {part} | BASE | (CORE | KIT).get(part, set())


def test_there_is_no_cycle():
    graph = {name: imports_of(name) - {name} for name in MODULES if name != "tutor_core"}
    assert set(TopologicalSorter(graph).static_order()) >= graph.keys()
