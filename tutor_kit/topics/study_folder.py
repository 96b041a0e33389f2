"""A study's folder: writing all of it or none, keeping what the reader typed, and reading it."""

import json
from collections.abc import Callable
from hashlib import sha256
from itertools import count
from pathlib import Path

from tutor_core.language import listed, say
from tutor_core.progress import progress
from tutor_kit import files
from tutor_kit.corpus.text_documents import is_input
from tutor_kit.files.atomic_folder import WORK, Change, changing, files_in
from tutor_kit.topics import html_report, spreadsheets, topic_figures, topic_names
from tutor_kit.topics.study import Study
from tutor_kit.topics.topic_model import TopicModel

MODEL, NAMES, REPORT = "model.json", "names.csv", "report.html"
RECORD = ".tutor-topics.json"  # the digests of the texts, and of each file as it was written
WRITERS: dict[str, Callable[[Path, Study], None]] = {
    "documents.csv": spreadsheets.write_documents,
    "documents.xlsx": spreadsheets.write_tables,
    "figures": topic_figures.write_figures,
    REPORT: html_report.write_report,
}
LISTS = {"stop_words": "suggested-stop-words.txt", "terms": "suggested-terms.txt"}
FIGURES = [
    f"figures/{name}.{kind}" for name in topic_figures.DRAWINGS for kind in topic_figures.FORMATS
]
FIXED = [MODEL, REPORT, "documents.csv", "documents.xlsx"]  # written whatever the study
OURS = [*FIXED, NAMES, *LISTS.values(), *FIGURES]


def load_model(folder: str | Path) -> TopicModel:
    """Return the model in a study's folder, with the names that its names.csv has now."""
    path = Path(folder).expanduser()
    if (path / WORK).exists():
        with changing(path):  # which undoes what a killed run left half done
            pass
    return _named_model(path if path.is_file() else path / MODEL)


def _named_model(path: Path) -> TopicModel:
    if not path.is_file():
        raise files.FileError(say("study.refused.no_model", folder=path.parent))
    model, named = TopicModel.read(path), path.with_name(NAMES)
    return model.named(topic_names.read_names(named, as_input=False) if named.is_file() else {})


def check_folder(out: Path) -> None:
    """Refuse a folder in which saving would replace an input, or files that are not a study's."""
    if any(map(is_input, [out, *out.resolve().parents])):
        raise files.FileError(say("study.refused.inside", folder=out))
    if out.is_file():
        raise files.FileError(say("study.refused.not_folder", folder=out))
    for name in FIXED:
        if is_input(out / name):
            raise files.FileError(say("study.refused.is_input", file=out / name))
    others = [out / name for name in OURS if (out / name).exists() and not is_input(out / name)]
    is_study = (out / WORK).exists() or (out / RECORD).exists()
    if others and not (is_study or TopicModel.is_file_of_one(out / MODEL)):
        raise files.FileError(say("study.refused.foreign", file=others[0]))


def save(study: Study, out: str | Path, tell: Callable[[str], object] = print) -> Study:
    """Write the report, tables, figures and model into a folder, and say where they went.

    They replace an earlier study's all together. What the reader has edited stays in place if it
    still applies, and is otherwise kept in a copy; so are all the results for other texts.
    Return the study as it is saved, which has the folder's names for the topics that are the same.
    """
    out = Path(out).expanduser()
    check_folder(out)
    with changing(out) as change:
        old = {name: (out / name).read_bytes() for name in OURS if (out / name).is_file()}
        record = _read_record(out)
        edited = {name for name, data in old.items() if record.get(name) != _digest(data)}
        study, names_fit, names_lost = _inherit_names(study, out)
        inputs = {name for name in old if is_input(out / name)}
        lists = sorted(edited.intersection(LISTS.values()) - inputs)
        staying = inputs | {*lists} | (edited & {NAMES} if names_fit else set())
        notes = [say("study.kept.list", file=out / name) for name in lists]

        digests = _write(study, change.new)
        for name in staying:
            (change.new / name).unlink(missing_ok=True)

        replaced = {name: data for name, data in old.items() if name not in staying}
        if NAMES in replaced and (names_lost or NAMES in edited):
            aside = _unused(out, "names-{}.csv")
            files.write_bytes(change.new / aside, old[NAMES])
            notes.append(say("study.names.aside", cause=names_lost, file=out / aside))
        if record.get("texts", study.digest) != study.digest:
            notes += _keep_copies(change, replaced, "other_texts")
        else:
            changed = {name: data for name, data in replaced.items() if name in edited}
            notes += _keep_copies(change, changed, "edited" if record else "unknown")

        stale = [name for name in FIGURES if name in old and name not in digests]
        # What is typed while this runs must not be replaced either.
        change.commit(stale, {name: old.get(name) for name in digests if name not in staying})
    for note in [*notes, say("study.saved", report=out.resolve() / REPORT)]:
        tell(note)
    return study


def _keep_copies(change: Change, contents: dict[str, bytes], cause: str) -> list[str]:
    """Put files in a new folder under ``earlier``, and return a note that says so."""
    if contents.keys() <= {NAMES}:  # which has a copy of its own
        return []
    earlier = _unused(change.out, "earlier/{}")
    for name, data in contents.items():
        files.write_bytes(change.new / earlier / name, data)
    names = listed(sorted(contents))
    return [say(f"study.kept.{cause}", folder=change.out / earlier, files=names)]


def _write(study: Study, folder: Path) -> dict[str, str]:
    """Write every file, and return their digests, which the record also holds."""
    study.model.write(folder / MODEL)
    topic_names.write_names(folder / NAMES, study.model)
    for name, write in progress(WRITERS.items(), say("study.step.writing")):
        write(folder / name, study)
    # The words in use come before the new ones, so that this one file serves the next run.
    for kind, words in study.suggested.items():
        lines = [say(f"study.lists.{kind}"), *getattr(study.model.word_rules, kind)]
        lines += [say("study.lists.suggested"), *words, ""]
        files.write_bytes(folder / LISTS[kind], "\n".join(lines).encode("utf-8-sig"))
    digests = {name: _digest((folder / name).read_bytes()) for name in files_in(folder)}
    files.write_bytes(folder / RECORD, json.dumps(digests | {"texts": study.digest}).encode())
    return digests


def _inherit_names(study: Study, out: Path) -> tuple[Study, bool, str]:
    """Pass on a folder's names to the same topics.

    Also return whether its names.csv fits the study as it stands, and why any name is left over.
    """
    try:
        earlier = _named_model(out / MODEL)
    except ValueError as error:
        return study, False, f"{error} "
    study = study.named(topic_names.inherited(study.model, earlier))
    fits = topic_names.rows(earlier) == topic_names.rows(study.model)
    all_used = set(filter(None, earlier.names)) <= set(study.model.names)
    return study, fits, "" if all_used else say("study.names.changed")


def _read_record(out: Path) -> dict[str, str]:
    """Return the folder's record. Without one, any file may have been edited."""
    try:
        return dict(json.loads((out / RECORD).read_bytes()))
    except (OSError, ValueError, TypeError):
        return {}


def _digest(data: bytes) -> str:
    return sha256(data).hexdigest()


def _unused(out: Path, pattern: str) -> str:
    return next(name for name in map(pattern.format, count(1)) if not (out / name).exists())
