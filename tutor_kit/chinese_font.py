"""The font by which matplotlib measures and draws Chinese."""

import os
from functools import cache
from importlib.resources import files
from pathlib import Path

import matplotlib
from fontTools.ttLib import TTFont
from matplotlib.font_manager import fontManager

FAMILY = "Noto Sans CJK SC"  # the Simplified Chinese face, the third of its collection


@cache
def chinese_font() -> str:
    """Make the font known to matplotlib, and return the name of its family."""
    collection = str(files("noto_cjk_sans_otc") / "NotoSansCJK-Regular.ttc")
    fontManager.addfont(collection)
    if FAMILY not in fontManager.get_font_names():
        # Before 3.11, matplotlib reads only a collection's first face, which is the Japanese one.
        face = Path(matplotlib.get_cachedir(), "NotoSansCJKsc-Regular.otf")
        if not face.exists():
            unfinished = face.with_suffix(f".{os.getpid()}")  # two kernels may start at once
            with TTFont(collection, fontNumber=2, lazy=True) as font:
                font.save(unfinished)
            unfinished.replace(face)
        fontManager.addfont(face)
    return FAMILY
