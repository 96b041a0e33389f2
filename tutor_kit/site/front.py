"""The front page, which stands before both editions."""

from tutor_core.language import LANGUAGES, language, lookup, set_language
from tutor_kit.display.pictures import blocks
from tutor_kit.display.pictures.draggable import pca_points
from tutor_kit.templating import packaged, templates_of

SHEETS = ("display/static/display.css", "display/static/pictures.css", "site/templates/front.css")


def front_page() -> str:
    """Return the whole page in one file: it must not depend on an edition's folder."""
    editions, before = {}, language()
    for lang in LANGUAGES:
        set_language(lang)
        editions[lang] = lookup("site") | {"picture": pca_points().html()}
    set_language(before)
    template = templates_of("site").get_template("front.html")
    return template.render(editions=editions, blocks=blocks, style=packaged(*SHEETS))
