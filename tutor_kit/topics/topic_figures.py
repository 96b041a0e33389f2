"""A study's figures, as SVG and PNG files to put in a thesis."""

import warnings
from collections.abc import Callable
from math import ceil
from pathlib import Path
from textwrap import wrap
from typing import Any

import matplotlib
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from tutor_core.language import say
from tutor_kit.chinese_font import chinese_font
from tutor_kit.corpus.text_documents import excerpt
from tutor_kit.topics.number_of_topics import POINT
from tutor_kit.topics.study import Study

FORMATS = ("svg", "png")
BLUE = "#2b8cd0"
DPI = 200
MAX_PIXELS = 12_000_000  # a figure of very many topics is drawn more coarsely


def _style() -> Any:
    return {
        # An SVG's text stays text, which a viewer without these fonts draws in its own.
        "font.family": ["DejaVu Sans", chinese_font(), "sans-serif"],
        "svg.fonttype": "none",
        "svg.hashsalt": "tutor",
        "text.parse_math": False,  # a reader's $ is a dollar
        "text.usetex": False,
        "font.size": 9,
        "axes.titlesize": 9,
        "axes.spines.top": False,
        "axes.spines.right": False,
    }


def write_figures(folder: Path, study: Study) -> None:
    """Draw each figure that the study has the data for."""
    folder.mkdir()
    with matplotlib.rc_context(_style()), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph|Matplotlib currently does not support")
        for name, draw in DRAWINGS.items():
            if figure := draw(study):
                figure.tight_layout()  # once, where a layout engine would run for each format
                figure.set_layout_engine(None)
                dpi = min(DPI, (MAX_PIXELS / figure.get_size_inches().prod()) ** 0.5)
                figure.savefig(folder / f"{name}.svg", metadata={"Date": None})
                figure.savefig(folder / f"{name}.png", dpi=dpi)


def _inches(labels: list[str]) -> float:
    """Return about how much room the longest label needs. A Chinese character needs double."""
    return 0.075 * max(len(label.encode("gb18030", "replace")) for label in labels)


def _panels(study: Study, width: float, height: float) -> tuple[Figure, list[Axes]]:
    """Return a figure with a titled panel for each topic."""
    labels = study.model.labels
    across = min(len(labels), 3 if len(labels) < 10 else 4 if len(labels) < 25 else 6)
    down = ceil(len(labels) / across)
    figure = Figure((across * max(width, _inches(labels) + 0.4), down * height + 0.4))
    panels = [figure.add_subplot(down, across, k + 1) for k in range(len(labels))]
    for axes, label in zip(panels, labels, strict=True):
        axes.set_title(label, loc="right" if _inches([label]) > width / 2 else "center")
    return figure, panels


def _percentages(axis: Any) -> None:
    axis.set_major_locator(MaxNLocator(4, steps=[1, 2, 5, 10]))
    axis.set_major_formatter(lambda share, _: f"{100 * share:g}%")


def _sizes(study: Study) -> Figure:
    labels = study.model.labels
    figure = Figure((4 + _inches(labels), 0.9 + 0.26 * len(labels)))
    axes = figure.add_subplot(xlabel=say("study.figure.share"), ylim=(len(labels) - 0.4, -0.6))
    axes.barh(range(len(labels)), study.sizes, color=BLUE, tick_label=labels)
    if study.size_range is not None:
        axes.hlines(range(len(labels)), *study.size_range, color="black", linewidth=1)
        axes.set_xlabel(say("study.figure.share_range"))
    _percentages(axes.xaxis)
    return figure


def _words(study: Study) -> Figure:
    figure, panels = _panels(study, 2.7, 2.1)
    for k, axes in enumerate(panels):
        words, weights = zip(*study.model.top_words(k, 8), strict=True)
        axes.barh(
            range(len(words)), weights, color=BLUE, tick_label=[excerpt(w, 16) for w in words]
        )
        axes.invert_yaxis()
        _percentages(axes.xaxis)
    figure.supxlabel(say("study.figure.probability"), fontsize=9)
    return figure


def _similarity(study: Study) -> Figure:
    labels = study.model.labels
    side, places = max(3, 0.25 * len(labels)), range(len(labels))
    figure = Figure((side + 1.3 + _inches(labels), side + 0.6))
    axes = figure.add_subplot()
    cells = axes.pcolormesh(places, places, study.similarity, cmap="Blues", vmin=0, vmax=1)
    axes.invert_yaxis()
    axes.set_xticks(places, [str(k + 1) for k in places])
    axes.set_yticks(places, labels)
    figure.colorbar(cells, label=say("study.figure.cosine"))
    return figure


def _time_ticks(
    times: list[float], labels: list[str], inches: float
) -> tuple[list[float], list[str]]:
    """Return as many periods as have room for their labels on an axis of this length."""
    room = (times[-1] - times[0]) * (_inches(labels) + 0.1) / inches
    kept = [0]
    for g, time in enumerate(times):
        if time - times[kept[-1]] > room:
            kept.append(g)
    return [times[g] for g in kept], [labels[g] for g in kept]


def _groups(study: Study) -> Figure | None:
    if not (study.grouping and study.by_group):
        return None
    times, (counts, mean, low, high) = study.grouping.times, study.by_group
    labels = [excerpt(label, 24) for label in study.grouping.labels]
    counted = [f"{label}\xa0(n\xa0=\xa0{n})" for label, n in zip(labels, counts, strict=True)]
    labels, top = labels if times else counted, 1.05 * np.fmax(mean, high).max()
    size = (3.2, 1.9) if times else (2.2 + _inches(labels), 0.8 + 0.19 * len(labels))
    figure, panels = _panels(study, *size)
    for k, axes in enumerate(panels):
        if times:
            axes.fill_between(times, low[:, k], high[:, k], color=BLUE, alpha=0.25, linewidth=0)
            axes.plot(times, mean[:, k], ".-", color=BLUE)
            axes.set_xticks(*_time_ticks(times, labels, size[0] - 0.6))
            axes.set_ylim(0, top)
        else:
            margins = np.abs([mean[:, k] - low[:, k], high[:, k] - mean[:, k]])
            axes.errorbar(mean[:, k], range(len(labels)), xerr=margins, fmt="o", color=BLUE, ms=4)
            axes.set_yticks(range(len(labels)), labels)
            axes.set(xlim=(0, top), ylim=(len(labels) - 0.5, -0.5))
        _percentages(axes.yaxis if times else axes.xaxis)
    caption = [say("study.figure.groups", column=excerpt(study.grouping.column))]
    if times:
        width = int(12 * figure.get_figwidth())
        caption += wrap(", ".join(counted), width, break_on_hyphens=False)
        figure.set_figheight(figure.get_figheight() + 0.15 * len(caption))
    figure.supxlabel("\n".join(caption), fontsize=9)
    return figure


def _comparison(study: Study) -> Figure | None:
    if not study.model.trials:
        return None
    figure, Ks = Figure((9, 2.6)), [trial.K for trial in study.model.trials]
    for axes, name in zip(figure.subplots(1, 3), POINT, strict=True):
        axes.axvline(study.model.n_components, color="grey", linestyle=":")
        axes.plot(Ks, [getattr(trial, name) for trial in study.model.trials], "o-", color=BLUE)
        axes.set(title=say(f"study.figure.{name}"), xlabel=say("study.figure.K"), xticks=Ks)
    return figure


DRAWINGS: dict[str, Callable[[Study], Figure | None]] = {
    "sizes": _sizes,
    "words": _words,
    "similarity": _similarity,
    "groups": _groups,
    "comparison": _comparison,
}
