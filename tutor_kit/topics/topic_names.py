"""names.csv, in which a reader names the topics."""

import re
from pathlib import Path

from tutor_core.language import say
from tutor_kit import files
from tutor_kit.corpus.text_documents import protect
from tutor_kit.files.excel_write import write_csv
from tutor_kit.files.header_rows import columns_under
from tutor_kit.topics.topic_model import TopicModel

COLUMNS = ["topic", "name"]  # in this order, unless a header gives another
WORDS = 8  # shown beside a name; topics of two fits that share these are taken for the same


def rows(model: TopicModel) -> list[tuple[int, str, str]]:
    """Return each topic's number, name and top words."""
    return [(k + 1, name, model.words(k, WORDS)) for k, name in enumerate(model.names)]


def write_names(path: Path, model: TopicModel) -> None:
    write_csv(path, [[*COLUMNS, "top_words"], *rows(model)])


def read_names(path: str | Path, *, as_input: bool = True) -> dict[int, str]:
    """Return topic number → name, from a table that calls a topic 3, topic_3 or 主题 3.

    A file read ``as_input`` is never written over.
    """
    path, names = Path(path).expanduser(), dict[int, str]()
    for row in columns_under(files.read_table(path), COLUMNS):
        topic, name = row.cells
        if number := re.fullmatch(r"(?:topic|主题)?[ _]?(\d{1,9})(?:\.0*)?", topic.lower()):
            if int(number[1]) in names:
                raise files.FileError(say("study.names.twice", file=path, k=number[1]))
            # write_csv puts an apostrophe before what Excel would take for a formula.
            names[int(number[1])] = re.sub("^'(?=[=+@-])", "", name)
        elif name and names:
            raise files.FileError(say("study.names.no_number", file=path, row=row.number))
    if not names:
        raise files.FileError(say("study.names.none", file=path))
    if as_input:
        protect(path)
    return names


def inherited(model: TopicModel, earlier: TopicModel) -> dict[int, str]:
    """Return names for a model's unnamed topics, from earlier ones with the same top words."""
    by_words = {words: name for _, name, words in rows(earlier)}
    return {k: by_words.get(words, "") for k, name, words in rows(model) if not name}
