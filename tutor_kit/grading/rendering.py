"""Filling in the templates, each of which makes one whole file."""

from functools import cache, lru_cache
from pathlib import Path
from typing import Any

from jinja2 import Environment

from tutor_core.language import SPACE, language, say
from tutor_kit.files import write_bytes
from tutor_kit.grading.reports.book_links import page_title
from tutor_kit.grading.safe_text import number, plain
from tutor_kit.quiz.answer_boxes import PARAGRAPH_LINES, box_labels, sheet_controls_html
from tutor_kit.quiz.browser_scripts import sheet_scripts
from tutor_kit.quiz.form import Form
from tutor_kit.quiz.read import reader_settings
from tutor_kit.templating import templates_of


@cache
def _templates() -> Environment:
    environment = templates_of("grading")
    environment.filters.update(number=number, plain=plain)
    environment.globals.update(
        t=lambda key, **values: say(f"grading.{key}", **values),
        page_title=lambda page: page_title(page, language()),
        paragraph_lines=PARAGRAPH_LINES,
        box_labels=box_labels,
        controls=lru_cache(1024)(sheet_controls_html),
        form_data=lru_cache(1024)(Form.data),
        reader_settings=reader_settings,
        sheet_scripts=cache(sheet_scripts),
    )
    return environment


def render(template: str, **values: Any) -> bytes:
    edition = {"lang": language(), "space": SPACE[language()]}
    return _templates().get_template(template).render(values, **edition).encode()


def write_page(path: Path, template: str, **values: Any) -> None:
    write_bytes(path, render(template, **values))
