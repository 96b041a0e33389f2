"""The Sphinx extension: it makes a Jupyter Book work with no kernel and no network."""

import os
import re
from pathlib import Path
from typing import Any

from sphinx.application import Sphinx
from sphinx.config import Config

from tutor_core.language import LANGUAGES, language, lookup, set_language
from tutor_core.typeset import tie_punctuation
from tutor_kit import KIT
from tutor_kit.site import anchors, cells, fonts, maths, notebooks, outputs, search
from tutor_kit.site.runtime import pages as runner

STATIC = sorted(KIT.glob("*/static"), key=lambda folder: (folder.parent.name == "site", folder))
# Sphinx's own search, and half a megabyte that draws icons which a small font also has.
UNUSED_SCRIPTS = re.compile(
    r"<script[^>]*(searchtools|language_data|searchindex|_highlight|fontawesome)\.js[^>]*></script>"
)
ICON = re.compile(r'<(?:i|span) class="[^"]*\bfa-[^"]*"(?! aria-hidden)')


def configure(app: Sphinx, config: Config) -> None:
    """Choose the edition's language for the whole build, and adjust the theme's settings."""
    set_language(config.language[:2])
    words = lookup("site")
    if Path(app.srcdir).name == language():  # not in a plain build, which has one edition only
        twins = {lang: lookup("site", lang) for lang in LANGUAGES if lang != language()}
        config.html_context["twins"] = twins
    config.html_title = config.project = words["title"]
    config.html_search_language = "en"  # Sphinx's index is not used, and this needs no segmenter
    config.templates_path.append(str(KIT / "site" / "templates"))
    config.html_static_path += map(str, [*STATIC, runner.SCRIPTS])

    theme = config.html_theme_options
    theme["search_bar_text"] = words["search"]
    theme["repository_url"] = os.environ.get("TUTOR_REPOSITORY") or theme["repository_url"]
    if not theme["repository_url"]:
        theme["launch_buttons"] = {}


def adjust_page(
    app: Sphinx, page: str, template: str, context: dict[str, Any], doctree: object
) -> None:
    """Tidy a page's formulas and code, and say beside the link to Binder what to expect there."""
    words = lookup("site")
    context["body"] = cells.hang_lines(tie_punctuation(context.get("body", "")))
    for menu in context.get("header_buttons", []):
        if menu.get("label") == "launch-buttons":
            text = f"{words['binder']}<small>{words['binder_limits']}</small>"
            menu["tooltip"] = words["binder"]
            menu["buttons"][0] |= {"text": text, "label": "binder", "icon": None, "tooltip": None}


def mend_theme(app: Sphinx, error: Exception | None) -> None:
    """Change what is written into the theme's templates: English words, scripts and links."""
    words = lookup("site.theme")
    for path in Path(app.outdir).rglob("*.html") if not error else ():
        html = UNUSED_SCRIPTS.sub("", path.read_text("utf-8"))
        html = html.replace('.ipynb" target="_blank"', '.ipynb" download')  # or it opens as text
        html = ICON.sub(r'\g<0> aria-hidden="true"', html)  # or its character is read aloud
        for english, translation in words.items():
            html = html.replace(f'"{english}"', f'"{translation}"')
            html = html.replace(f">{english}<", f">{translation}<")
        path.write_text(html, "utf-8")


def setup(app: Sphinx) -> dict[str, Any]:
    app.warningiserror = True
    os.environ.update(TUTOR_STATIC="1", TQDM_DISABLE="1")  # for the kernels that run the pages
    os.environ["OPENBLAS_NUM_THREADS"] = "1"  # the editions run side by side, on a core each
    app.add_config_value("tutor_outputs", "", "")  # the folder of the cached outputs
    app.add_config_value("tutor_runtime", {}, "html")  # what install_runtime returned
    app.add_html_math_renderer("mathml", (maths.visit_inline, None), (maths.visit_block, None))
    for folder in STATIC:
        for path in sorted(folder.glob("*.css")):
            app.add_css_file(path.name, priority=900)
        for path in sorted(folder.glob("*.js")):
            app.add_js_file(path.name, loading_method="defer")
    # The events stand in the order in which they happen.
    app.connect("config-inited", configure)
    app.connect("builder-inited", notebooks.write_wheel)
    app.connect("env-get-outdated", outputs.outdated_pages)
    app.connect("source-read", outputs.choose_cache)
    app.connect("doctree-read", anchors.place_anchors, priority=100)  # before the contents
    app.connect("doctree-read", cells.fold_code)
    app.connect("doctree-resolved", runner.point_to_notebook)
    app.connect("html-page-context", runner.add_runner)
    app.connect("html-page-context", adjust_page, priority=900)
    app.connect("html-page-context", notebooks.offer, priority=900)
    app.connect("build-finished", search.write_index)
    app.connect("build-finished", fonts.write_fonts)
    app.connect("build-finished", mend_theme)
    return {"parallel_read_safe": True}
