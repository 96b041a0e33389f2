"""The two editions say the same things, and keep to the rules in docs/writing.md."""

import re
import string
import tomllib

import pytest

from tests.notebooks.refresh import BOOK, code_cells, read_page, translated
from tutor_core.quiz import BANK
from tutor_core.site.editions import pages

NAMES = pages(BOOK.parent)
MESSAGES = BOOK.parent / "tutor_core" / "messages"


def prose(lang, name):
    cells = read_page(lang, name).cells
    return "\n\n".join(cell.source for cell in cells if cell.cell_type == "markdown")


@pytest.mark.parametrize("lang", ["zh", "en"])
def test_edition_has_exactly_the_pages_of_the_contents(lang):
    assert sorted(path.stem for path in (BOOK / lang).glob("*.md")) == sorted(NAMES)


@pytest.mark.parametrize("name", NAMES)
def test_twins_have_the_same_code_and_so_the_same_sliders_and_questions(name):
    chinese, english = (code_cells(read_page(lang, name)) for lang in ("zh", "en"))
    assert [translated(cell.source) for cell in chinese] == [cell.source for cell in english]
    assert [cell.metadata for cell in chinese] == [cell.metadata for cell in english]


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.parametrize(
    "pattern",
    [
        r"^#+ ",
        r'<span id="[^"]+">',
        r"^\$\$\n[\s\S]+?\n\$\$",
        r"\b\d+/\d+\b",
        r"^> \*\*",
        "<details>",
    ],
    ids=["headings", "anchors", "formulas", "fractions", "prompts", "folds"],
)
def test_twins_have_the_same_parts(name, pattern):
    chinese, english = (
        re.findall(pattern, prose(lang, name), re.M | re.A) for lang in ("zh", "en")
    )
    assert sorted(chinese) == sorted(english)


@pytest.mark.parametrize("name", NAMES)
def test_no_line_break_inside_a_chinese_paragraph(name):
    assert not re.findall(
        r"[\u3000-\u9fff，：；？）]\n[\u3000-\u9fffA-Za-z].{0,9}", prose("zh", name)
    )


@pytest.mark.parametrize("name", ["orientation", "lsa", "nmf", "plsa", "lda", "pca", "choosing"])
def test_every_slider_follows_a_prompt_to_predict(name):
    before = ""
    for cell in read_page("en", name).cells:
        if cell.cell_type == "markdown":
            before = cell.source
        elif "@sliders" in cell.source:
            assert "Predict first" in before


@pytest.mark.parametrize("question", BANK.values(), ids=BANK)
def test_every_question_links_to_a_passage(question):
    assert f'<span id="{question.anchor}">' in prose("en", question.page)


def placeholders(entry):
    if isinstance(entry, dict):
        return {key: placeholders(value) for key, value in entry.items() if key != "theme"}
    if isinstance(entry, list):
        return len(entry) > 0
    text = re.sub(r"\$[^$]*\$", "", str(entry))
    return {
        field for _, field, _, _ in string.Formatter().parse(text) if (field or "").isidentifier()
    }


@pytest.mark.parametrize("name", sorted({path.name for path in MESSAGES.glob("*/*.toml")}))
def test_catalogues_have_the_same_keys_and_placeholders(name):
    chinese, english = (
        tomllib.loads((MESSAGES / x / name).read_text("utf-8")) for x in ("zh", "en")
    )
    assert placeholders(chinese) == placeholders(english)
