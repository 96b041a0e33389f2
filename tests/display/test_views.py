import inspect
import subprocess
import sys

import pytest
from bs4 import BeautifulSoup
from matplotlib import font_manager
from sympy import Rational

from tutor_core.models import compiled
from tutor_kit.display import INK, bars, figure, heatmap, listing, start, table, tokens

HOSTILE = "<b>x</b> $a$ &amp;"


def parse(view):
    return BeautifulSoup(view._repr_html_(), "html.parser")


@pytest.mark.parametrize(
    ("view", "times"),
    [
        (table([[HOSTILE]], [HOSTILE], [HOSTILE], title=HOSTILE), 4),
        (bars([1], [HOSTILE], title=HOSTILE), 2),
        (tokens([[(HOSTILE, 0), (HOSTILE, None)]]), 2),
    ],
)
def test_text_stays_text(view, times):
    assert parse(view).text.count(HOSTILE) == times


def test_html_may_be_added_to_a_views_own():
    assert ("<h3>Counts</h3>" + table([[1]], ["a"]).html).startswith("<h3>Counts</h3><")


def test_bars_say_whether_the_decimal_is_exact():
    assert repr(bars([Rational(9, 10), Rational(12, 13)], "ab")) == "a 9/10 = 0.9, b 12/13 ≈ 0.923"


def test_heatmap_shades_by_sign_and_never_shows_minus_zero():
    cells = parse(heatmap([[2.0, -2.0, -1e-17]], "abc", "x")).select("td[style]")
    assert [cell.text for cell in cells] == ["2.00", "−2.00", "0.00"]
    assert cells[0]["style"] != cells[1]["style"]
    assert cells[2]["style"].endswith("00")


def test_every_kind_of_number_has_the_same_minus_sign():
    row = [-0.5, Rational(-1, 2), -1000, "a-b"]
    assert repr(table([row], [], digits=1)) == "−0.5 | −1/2 | −1,000 | a-b"


@pytest.mark.parametrize(
    "draw",
    [
        lambda: bars([1, 2, 3], "ab"),
        lambda: table([[1, 2, 3]], "ab"),
        lambda: heatmap([[1], [2], [3]], "x", "ab"),
    ],
)
def test_a_third_topic_without_a_third_label_is_explained(draw):
    with pytest.raises(ValueError, match=r"3 needed, 2 given \(a, b\)"):
        draw()


def test_listing_is_the_source_of_the_compiled_loop():
    assert parse(listing(compiled.sweep)).pre.text == inspect.getsource(compiled.sweep.py_func)


@pytest.mark.filterwarnings("error")
def test_figure_has_alternative_text_real_labels_and_the_pages_ink():
    picture, axes = figure('a "line"', xlabel="奇异值 1.23456")
    axes.plot([0, 1], "o")
    svg = parse(picture).svg
    assert svg["aria-label"] == 'a "line"'
    assert "奇异值 1.23456" in svg.text
    assert INK not in str(svg)
    assert "currentColor" in str(svg)
    assert not svg.style


def test_chinese_is_drawn_in_the_simplified_face():
    _, axes = figure("alt", xlabel="直")
    family = axes.xaxis.label.get_fontfamily()[-1]
    path = font_manager.findfont(family, fallback_to_default=False)
    assert font_manager.get_font(path).family_name == "Noto Sans CJK SC"


def test_only_binder_is_told_of_its_limits(monkeypatch, capsys):
    start("en")
    assert "idle" not in capsys.readouterr().out
    monkeypatch.setenv("BINDER_LAUNCH_HOST", "https://binder.example/")
    start("en")
    assert "ten idle minutes" in capsys.readouterr().out


@pytest.mark.slow
def test_a_page_without_figures_or_models_imports_neither(monkeypatch):
    monkeypatch.setenv("TUTOR_STATIC", "1")
    page = "from tutor_kit.display import ask, example, sliders, start, table; start('en')"
    report = "import sys; print(*{'matplotlib', 'numba', 'sklearn'} & set(sys.modules), end='')"
    assert subprocess.check_output([sys.executable, "-c", f"{page}; {report}"]) == b""
