"""Each line that the lab page tells a reader to change works when changed as the page says."""

import csv
import re
from pathlib import Path

import jupytext
import pytest

from tutor_kit.topics import load_model

BOOK = Path(__file__).parents[2] / "book"
VALUE = r'r?"[^"]*"|\[[^]]*\]|\{[^}]*\}|\w+'


@pytest.mark.slow
@pytest.mark.parametrize(
    ("lang", "header", "example"), [("en", "year,abstract", 0), ("zh", "年份,摘要", -1)]
)
def test_the_page_runs_as_told(lang, header, example, table, tmp_path, monkeypatch, no_figures):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("TUTOR_STATIC", "1")
    rows = list(csv.DictReader(table.read_text("utf-8").splitlines()))
    lines = [header, *(f'{row["year"]},"{row["text"]}"' for row in rows)]
    Path("my_texts.csv").write_text("\n".join(lines), "utf-8")

    cells = jupytext.read(BOOK / lang / "lab.md").cells
    prose = "\n".join(cell.source for cell in cells if cell.cell_type == "markdown")
    code = "\n".join(cell.source for cell in cells if cell.cell_type == "code")
    told = {}
    for line, start in re.findall(rf"`((\w+ ?= ?)(?:{VALUE}))`", prose):
        told.setdefault(start, []).append(line)
    assert len(told) == 9
    for start, examples in told.items():
        code, changed = re.subn(rf"\b{start}(?:{VALUE})", examples[example], code, count=1)
        assert changed, start
    page = {}
    exec(code, page)

    saved = load_model("results")
    assert saved.fit.method == ["nmf", "plsa"][example]
    assert [trial.K for trial in saved.trials] == [4, 6, 10]
    assert page["text"] == rows[1]["text"] and page["study"].grouping.times == [2020, 2021, 2022]

    # The reader names a topic, changes only the path, and runs all the cells again.
    Path("results/names.csv").write_text("topic,name\n1,Mine\n")
    report = Path("results/report.html").read_bytes()
    Path("other.csv").write_text("\n".join(lines).replace("o", "u"), "utf-8")
    exec(code.replace("my_texts", "other").replace("[4, 6, 10]", "4"), {})
    assert Path("results/earlier/1/report.html").read_bytes() == report
    assert not any(load_model("results").names)
