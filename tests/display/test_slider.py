import json

import ipywidgets
import numpy as np
import pytest
from bs4 import BeautifulSoup
from matplotlib import pyplot

from tutor_core import exact
from tutor_kit.display import Slider, bars, equation, figure, fractions, sliders, table


def define():
    @sliders(
        a=Slider("a", fractions(0, 1, "1/2"), start="1/2"), b=Slider("b", {"one": 1, "ten": 10})
    )
    def product(a, b):
        return f"{a * b}", table([["</script><!--"]], ["same"])


def test_frames_cover_every_combination_and_share_parts(shown, monkeypatch):
    monkeypatch.setenv("TUTOR_STATIC", "1")
    define()
    html = BeautifulSoup(shown[0]["text/html"], "html.parser")
    data = json.loads(html.script.string)
    notes = [BeautifulSoup(data["parts"][frame[0]], "html.parser").text for frame in data["frames"]]
    assert notes == ["0", "0", "1/2", "5", "1", "10"]
    assert len({frame[1] for frame in data["frames"]}) == 1
    assert html.select_one(".tutor-note").text == "1/2"
    assert [handle["value"] for handle in html.select("input")] == ["1", "0"]


def test_a_choice_among_names_is_buttons_in_both_homes(shown, monkeypatch):
    define()
    a, b, *_ = live_widgets(shown[0])
    assert (type(a), type(b)) == (ipywidgets.SelectionSlider, ipywidgets.ToggleButtons)
    monkeypatch.setenv("TUTOR_STATIC", "1")
    define()
    html = BeautifulSoup(shown[1]["text/html"], "html.parser")
    assert [handle["aria-label"] for handle in html.select("[type=range]")] == ["a"]
    pressed = {each.text: each["aria-pressed"] for each in html.select(".tutor-choice button")}
    assert pressed == {"one": "true", "ten": "false"}


def live_widgets(bundle):
    model = bundle["application/vnd.jupyter.widget-view+json"]["model_id"]
    return ipywidgets.widget_serialization["from_json"](f"IPY_MODEL_{model}", None).children


def test_widgets_redraw_and_reset(shown):
    define()
    a, b, reset, picture = live_widgets(shown[0])
    a.index, b.index = 2, 1
    assert ">10<" in picture.value
    reset.click()
    assert ">1/2<" in picture.value
    assert shown[0]["text/plain"].startswith("a = 1/2 (0 1/2 1)\nb = one (one ten)\n1/2")


def test_an_error_in_edited_code_is_shown(shown):
    sliders(x=Slider("x", [1, 0]))(lambda x: str(1 / x))
    x, _, picture = live_widgets(shown[0])
    x.index = 1
    assert "ZeroDivisionError" in picture.value


def test_bad_ranges_are_refused(shown, monkeypatch):
    monkeypatch.setenv("TUTOR_STATIC", "1")
    with pytest.raises(ValueError, match="two or more different values"):
        Slider("x", 0, 1)
    with pytest.raises(ValueError, match="1600 frames"):
        sliders(x=Slider("x", range(40)), y=Slider("y", range(40)))(lambda x, y: "")


@pytest.mark.parametrize("edited", [Slider("x", [0.25, 0.5], printed=["1/5"]), [0.25, 0.5]])
def test_a_range_can_be_replaced_in_jupyter(shown, edited):
    sliders(x=edited)(lambda x: 1 - x)
    assert shown[0]["text/plain"] == "x = 0.25 (0.25 0.5)\n0.75"


def draws(x):
    pyplot.plot([0, x])


@pytest.mark.parametrize(
    ("function", "second"),
    [
        (lambda x: x / 4, ">0.5<"),
        (lambda x: np.array([x, 3]), ">[2 3]<"),
        (lambda x: exact.rational(x) / 3, "<mfrac><mn>2</mn><mn>3</mn>"),
        (lambda x: exact.nmf_product([[x]], [[7]]), "<mn>14</mn>"),
        (lambda x: exact.responsibility([0.5, 0.5], [x / 10, 0.1]), "<mn>2</mn><mn>3</mn>"),
        (lambda x: print("<x> is", x), "&lt;x&gt; is 2"),
        (lambda x: {"x": x}, ": 2}"),
        (lambda x: pyplot.subplots(), "<svg"),
        (lambda x: pyplot.plot([0, x], [[1, 2], [3, 4]]), "<svg"),
        (draws, "<svg"),
        (lambda x: equation("W", np.array([[x / 3, 1]])), "<mn>0.667</mn>"),
    ],
)
def test_whatever_the_function_gives_is_shown_once(shown, function, second):
    sliders(x=Slider("x", [1, 2]))(function)
    x, _, picture = live_widgets(shown[0])
    x.index = 1
    assert picture.value.count(second) == 1
    assert not pyplot.get_fignums()


@pytest.mark.parametrize("start", [0.75, "3/4", "75%", 1 - 0.25, exact.rational("6/8")])
@pytest.mark.parametrize(
    "values", [fractions(0, 1, "1/4"), np.linspace(0, 1, 5), ["0", "1/4", "1/2", "3/4"]]
)
def test_a_start_is_found_however_it_is_spelt(values, start):
    assert Slider("x", values, start).start == 3


@pytest.mark.parametrize(
    ("values", "start", "position"),
    [
        (["1/4", "1/2"], 0.3, 0),
        (range(5, 10), 100, 4),
        (fractions(0, "1/2", "1/10"), "3/4", 5),
        ({"few": 2, "many": 40}, 30, 1),
        ([1, 10, "∞"], 8, 1),
        (["LSA", "NMF"], "LDA", 0),
        (["LSA", "NMF"], 3, 0),
    ],
)
def test_a_start_off_the_range_goes_to_the_nearest_value(values, start, position):
    assert Slider("x", values, start).start == position


@pytest.mark.parametrize(
    "values", [[i / 10 for i in range(1, 10)], np.arange(0.05, 1, 0.05), ["1/4", "1/2"]]
)
def test_decimals_and_strings_can_be_taken_from_one(values):
    handle = Slider("θ", values)
    for name, theta in zip(handle.names, handle.values, strict=True):
        assert len(name) <= 4
        assert exact.responsibility([theta, 1 - theta], [0.3, 0.3])[0] == exact.rational(name)


@pytest.mark.parametrize(
    ("function", "text"),
    [
        (lambda x: 1 - x, "3/4"),
        (lambda x: np.sqrt(x), "0.5"),
        (lambda x: np.array([x, 1 - x]).round(2), "[0.25 0.75]"),
        (lambda x: np.linalg.svd([[x, 0]]).S, "[0.25]"),
    ],
)
def test_fractions_stay_exact_unless_numpy_needs_floats(shown, function, text):
    sliders(x=Slider("x", ["1/4", "1/2"]))(function)
    assert shown[0]["text/plain"] == f"x = 1/4 (1/4 1/2)\n{text}"


def test_a_grid_of_axes_is_shown_as_its_figure(shown):
    sliders(x=[1, 2])(lambda x: pyplot.subplots(2, 2))
    assert len(shown[0]["text/plain"].splitlines()) == 2


def test_labels_stay_text():
    assert Slider("year", ["1999", "2000"], start=2000).values == ["1999", "2000"]


def test_halves_are_rounded_up():
    assert bars([exact.rational("9/16"), 0.0625], "ab").text == "a 9/16 ≈ 0.563, b 0.063"


@pytest.mark.parametrize(
    "draw",
    [
        lambda ax, y: ax.plot([0, y]),
        lambda ax, y: ax.bar([0], [y]),
        lambda ax, y: ax.scatter([0], [0], s=y),
        lambda ax, y: ax.axline((0, 0), slope=y),
        lambda ax, y: ax.imshow([[y]]),
    ],
)
def test_a_figures_text_changes_with_its_data_but_not_with_rounding(draw):
    def text(y):
        picture, axes = figure("alt")
        draw(axes, y)
        return repr(picture)

    assert text(0.0625 - 1e-13) == text(0.0625 + 1e-13) != text(0.07)
