"""The figures that a study saves."""

from xml.etree import ElementTree

import pytest

from tutor_kit.topics import analyse
from tutor_kit.topics.topic_figures import write_figures


@pytest.mark.slow
def test_a_trend_shows_its_periods_and_their_counts_in_the_simplified_chinese_face(table, tmp_path):
    study = analyse(table, 3, method="nmf", by="year", tell=lambda line: None)
    write_figures(tmp_path / "figures", study)
    texts = list(ElementTree.parse(tmp_path / "figures" / "groups.svg").iterfind(".//{*}text"))
    shown = " ".join(text.text for text in texts).replace("\xa0", " ")
    assert "2020 (n = 30), 2021 (n = 30), 2022 (n = 30)" in shown
    assert all("Noto Sans CJK SC" in text.get("style") for text in texts)
