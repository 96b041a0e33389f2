import pytest

from tutor_kit.topics import read_names


@pytest.mark.parametrize(
    "content",
    [
        "1,Pets\n2,Money\n",
        "1,Pets\ntopic,name,top_words\n2,Money\n",
        "1,Pets\n2,Money\ntopic,name\n",
        "topic,name,top_words\n1,Pets,cat\nTopic,Name\n2,Money\n",
        "主题,名称\n主题 1,Pets\ntopic_2,Money\n",
        "My topics\ntop_words;Name;Topic\ncat;Pets;1.0\nbank;Money;2.0\n",
    ],
)
def test_names_as_people_save_them(tmp_path, content):
    (tmp_path / "names.csv").write_text(content, "utf-8")
    assert read_names(tmp_path / "names.csv") == {1: "Pets", 2: "Money"}


def test_a_topic_may_be_called_topic(tmp_path):
    (tmp_path / "names.csv").write_text("1,Pets\n2,Topic\n", "utf-8")
    assert read_names(tmp_path / "names.csv") == {1: "Pets", 2: "Topic"}


def test_a_name_without_a_number_is_not_dropped_in_silence(tmp_path):
    (tmp_path / "names.csv").write_text("topic,name\n1,Pets\n,Money\n", "utf-8")
    with pytest.raises(ValueError, match=r"row 3|第 3 行"):
        read_names(tmp_path / "names.csv")
