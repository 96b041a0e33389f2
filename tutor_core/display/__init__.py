"""What a page shows: tables, figures, sliders, listings, topics and questions."""

from tutor_core.display.figures import COLOURS, INK, figure
from tutor_core.display.page import start
from tutor_core.display.slider import Slider, fractions, sliders
from tutor_core.display.views import View, bars, equation, heatmap, listing, show, table, tokens

__all__ = [
    "COLOURS",
    "INK",
    "Slider",
    "View",
    "bars",
    "equation",
    "figure",
    "fractions",
    "heatmap",
    "listing",
    "show",
    "sliders",
    "start",
    "table",
    "tokens",
]
