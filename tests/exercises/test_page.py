"""What the page's worker runs, and what a notebook shows."""

import json

import numpy as np
import pytest

from tests.exercises.students import define, solution
from tutor_kit.display.exercises import exercise
from tutor_kit.display.progress_file import progress
from tutor_kit.exercises.editor_cell import run


def verdict(code, name="code-energy", echo=len):
    return json.loads(run(code, name, "en", echo))


@pytest.mark.parametrize(
    ("code", "words"),
    [
        ("def energy(X, k)\n    return 1", "line 1. Python cannot read this line"),
        ("def energy(X, k):\nreturn 1", "line 2. Indent"),
        ("def energy(X, k):\n    return max（1）", "line 2. Python cannot read"),
        ("def energy(X, k):\n\u3000return 1", "line 2. Python cannot read"),
        ("x = 1\nreturn x", "line 2"),
        ("x = 1\ny = x / 0", "line 2. It divides"),
        ("def enrgy(X, k): pass", "a function called energy"),
        ("", "a function called energy"),
        ("\0", "stopped"),
    ],
)
def test_code_that_does_not_get_as_far_as_the_checker(code, words):
    found = verdict(code)
    assert found["status"] == "error"
    assert words in found["summary"]


def test_output_is_echoed_as_it_comes_from_inside_and_outside_the_function():
    heard = []
    code = "print('out')\n" + solution("code-energy", "    return =>     print('in'); return")
    found = verdict(code, echo=heard.append)
    assert found["details"] == [["Printed", "in"], ["Printed outside the function", "out"]]
    assert "".join(heard).startswith("out\nin\n")


def test_a_cell_shows_its_last_value_and_leaves_nothing_behind():
    before = np.get_printoptions()
    code = "np.set_printoptions(precision=1)\nx = np.ones(1) / 3\nprint(x)\nx"
    assert verdict(code, "")["details"] == [["", "[0.3]\narray([0.3])"]]
    assert np.get_printoptions() == before
    assert verdict("x", "")["status"] == "error"


@pytest.mark.parametrize(
    "spoiler",
    [
        "np.random.seed = 0",
        "import colorsys; colorsys.rgb_to_hsv = 0",
        "import builtins; builtins.sum = 0",
        "np.seterr(all='raise')",
        "np.isclose = 0\ndef energy(X, k): return 1",
        "del np.linalg.svd",
    ],
)
def test_one_run_cannot_spoil_the_next(spoiler):
    assert verdict(spoiler)["status"] == "error"
    uses = (
        "import colorsys\ncolorsys.rgb_to_hsv(0, 0, sum([1]))\nnp.random.seed(0)\nnp.ones(1) / 0\n"
    )
    assert verdict(uses + solution("code-energy"))["status"] == "correct"


def test_each_call_is_announced_so_that_the_time_limit_is_for_one_call():
    heard = []
    verdict(solution("code-energy"), echo=heard.append)
    assert heard.count("") > 6


def test_a_notebook_keeps_a_pass_and_shows_it_as_text():
    def shown(code):
        return exercise("code-energy", define("code-energy", code)).html

    wrong = "def energy(X, k):\n    print('<img src=x>')\n    return 1"
    fresh = "def energy(X, k): return ..."
    assert "&lt;img src=x&gt;" in shown(wrong)
    assert "Your stored code" in shown(fresh)
    assert "<img" not in shown(fresh)
    right = solution("code-energy", "largest first => my own way")
    assert "Solved: 1 of 10" in shown(right)
    for older in (wrong, fresh):
        assert "my own way" in shown(older)
        assert progress().read()["exercises"]["code-energy"]["code"] == right.strip()
