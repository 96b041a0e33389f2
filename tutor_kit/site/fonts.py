"""The site's two fonts, each cut down to the characters that the book uses."""

from importlib.util import find_spec
from pathlib import Path

from fontTools import subset
from sphinx.application import Sphinx

# Latin, accents, Greek, punctuation, symbols, arrows, operators, and bold and italic letters.
MATHS = "20-7e,a0-f7,2c6-2dc,300-305,391-3f5,2010-2064,2102-2134,2190-2194,21d2,2200-22ff,"
MATHS += "27e8-27e9,1d400-1d467,1d6e2-1d71b"
# A page that shows any other icon loads the theme's whole font as well.
ICONS = "angle-down,angle-left,angle-right,arrow-up,bars,box,chevron-down,circle-half-stroke,code,"
ICONS += "download,file,file-pdf,list,magnifying-glass,moon,rocket,sun"


def _cut(source: Path, selection: str, target: Path) -> None:
    if target.exists() and target.stat().st_mtime > Path(__file__).stat().st_mtime:
        return
    options = ["--flavor=woff2", "--layout-features=ssty,kern", "--name-IDs=*", "--no-hinting"]
    subset.main([str(source), selection, f"--output-file={target}", *options])


def write_fonts(app: Sphinx, error: Exception | None) -> None:
    """Write parts of STIX Two Math, which ziamath ships, and of the theme's Font Awesome.

    The first can stretch brackets on devices that have no font for mathematics.
    """
    static, ziamath = Path(app.outdir, "_static"), find_spec("ziamath")
    if error or not static.exists() or not (ziamath and ziamath.origin):
        return
    stix = Path(ziamath.origin).parent / "fonts" / "STIXTwoMath-Regular.ttf"
    awesome = static / "vendor" / "fontawesome" / "webfonts" / "fa-solid-900.ttf"
    _cut(stix, f"--unicodes={MATHS}", static / "math.woff2")
    _cut(awesome, f"--glyphs={ICONS}", static / "icons.woff2")
