"""Exports of papers that are not tables: BibTeX, and records with a tag before each field."""

import logging
import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from tutor_core.language import say
from tutor_kit.corpus.text_column import role
from tutor_kit.files import FileError

Record = dict[str, str]  # tag → value

# Each pattern matches the tag that starts a line. rispy, which knows only the first two, raises on
# real exports of Web of Science.
_TAGS = [
    re.compile(r"([A-Z][A-Z0-9]{1,3})(?:\s+[-–—]|-\s)"),  # RIS and PubMed
    re.compile(r"([A-Z][A-Z0-9])(?:\s|$)"),  # Web of Science and RefWorks
    re.compile(r"(%\S)(?:\s|$)"),  # EndNote
    re.compile(r"\{([^{}]{1,40})\}[:：]"),  # NoteExpress
    re.compile(r"(DataType|[A-Za-z]+-[^\s:：]{1,12})[:：]"),  # CNKI
]
_OPENING = {"TY", "PMID", "PT", "RT", "%0", "Reference Type", "DataType", "SrcDatabase-来源库"}
_OUTSIDE = {"FN", "VR", "ER", "EF"}  # these stand between records
_LISTS = {"AU", "AF", "CR", "C1"}  # Web of Science gives each of their items a line
_BIBTEX = re.compile(r"^\s?@\w+ ?\{[^@]{0,9999}?\b(?:title|abstract)\s*=", re.I | re.M)
# CNKI writes its entries with no key.
_KEYLESS = re.compile(r"^\s?@(?!string)\w+ ?\{(?=\s*\w+\s*=)", re.I | re.M)
_LABEL = re.compile(r"\s*[<{【\[]?([^\W\d][\w\s/-]{0,30})[:：>}】\]]|([A-Z]\w?[A-Z0-9]|%\S) ")


def records(text: str, path: Path) -> list[Record]:
    """Return the papers of an export, or none if the text is something else."""
    if _BIBTEX.search(text[:100_000]):
        return list(_one_name_each(list(_bibtex(text, path))))
    lines = [line.lstrip("\ufeff") for line in text.strip().split("\n") if line.strip()]
    top = [line for line in lines[:2000] if not line[0].isspace()][:10]
    for pattern in _TAGS:
        if sum(bool(pattern.match(line)) for line in top) > 1:
            tags = (found[1] for found in map(pattern.match, lines) if found)
            kinds = Counter("opening" if tag in _OPENING else role(tag) for tag in tags)
            del kinds[None]
            # Tweets open with RT too, but hardly any goes on to a title or an abstract.
            if len(kinds) > 1 and 2 * max(kinds["title"], kinds["abstract"]) >= kinds["opening"]:
                return list(_one_name_each(list(_tagged(lines, pattern))))
    return []


def _one_name_each(papers: list[Record]) -> Iterator[Record]:
    """Give the title, the abstract and the year one name each, as RIS has TI and also T1."""
    roles = {tag: role(tag) for tag in dict.fromkeys(tag for paper in papers for tag in paper)}
    names = {"abstract": "abstract"} | {of: tag for tag, of in reversed(roles.items()) if of}
    for paper in papers:
        record = dict[str, str]()
        for tag, value in paper.items():
            year = roles[tag] == "year" and re.search(r"\d{4}", value)  # RIS writes 2021///
            name = names.get(roles[tag] or "", tag)
            record[name] = record.get(name) or (year[0] if year else value)
        yield record | {names["abstract"]: record.get(names["abstract"], "")}


def _tagged(lines: list[str], pattern: re.Pattern[str]) -> Iterator[Record]:
    """A record ends at ER, or where the first tag comes again. An untagged line runs on."""
    opening = next(m[1] for m in map(pattern.match, lines) if m and m[1] not in _OUTSIDE)
    fields: dict[str, list[str]] = {}
    pieces, gap = list[str](), " "
    for line in [*lines, "ER"]:
        if not (found := pattern.match(line)) and line.strip() != "ER":
            pieces += [gap, line.strip()]
            continue
        tag = found[1] if found else "ER"
        if fields and (tag == "ER" or (tag == opening and tag in fields)):
            yield {name: "".join(parts[1:]).strip() for name, parts in fields.items()}
            fields = {}
        pieces = [] if tag in _OUTSIDE else fields.setdefault(tag, [])
        pieces += ["; ", line[found.end() :].strip() if found else ""]
        gap = "; " if tag in _LISTS else " "


def _bibtex(text: str, path: Path) -> Iterator[Record]:
    import bibtexparser  # slow to load, and few readers need it
    from bibtexparser.model import Entry, ParsingFailedBlock

    logging.getLogger("bibtexparser").setLevel(logging.CRITICAL)
    for block in bibtexparser.parse_string(_KEYLESS.sub(r"\g<0>key,", text)).blocks:
        # Databases often give two entries one key, or one entry a field twice.
        entry = block.ignore_error_block if isinstance(block, ParsingFailedBlock) else block
        if entry is None:
            raise FileError(say("corpus.read.bibtex", file=path, line=(block.start_line or 0) + 1))
        if isinstance(entry, Entry):
            yield {
                field.key.lower(): _without_latex(field.key, str(field.value))
                for field in entry.fields
            }


def _without_latex(name: str, value: str) -> str:
    value = re.sub(r'\A"(.*)"\Z', r"\1", " ".join(value.split()))
    if role(name) and re.search(r"\\[^%&_#$]", value):
        from pylatexenc.latex2text import LatexNodes2Text

        # Many exports leave these bare, and LaTeX would drop all that follows a %.
        return LatexNodes2Text().latex_to_text(re.sub(r"(?<!\\)[%&#]", r"\\\g<0>", value))
    return re.sub(r"\\(?=[%&_#$])|[{}]", "", value)


def refuse_other_records(text: str, path: Path, *, by_line: bool) -> None:
    """Refuse records in a format that ``records`` does not know.

    They show by a label for abstracts that recurs. In a file that would be read ``by_line``, they
    also show by one for titles, or by three that come equally often, as a record's fields do.
    """
    lines = [line for line in text[:1_000_000].split("\n") if line.strip()]
    labels = Counter(found[1] or found[2] for found in map(_LABEL.match, lines) if found)
    recurring = {label: n for label, n in labels.items() if 1 < n <= len(lines) / 2 <= 50 * n}
    in_step = any(k > 2 and 3 * k * n > len(lines) for n, k in Counter(recurring.values()).items())
    roles = set(map(role, recurring))
    if "abstract" in roles or (by_line and (in_step or "title" in roles)):
        raise FileError(say("corpus.read.tagged", file=path, tags=", ".join([*recurring][:4])))
