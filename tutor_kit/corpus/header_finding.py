"""Finding the header of a table of texts, whose columns may have any names, or none."""

from collections import Counter
from itertools import dropwhile
from statistics import median

from tutor_kit.corpus.text_column import PROSE, is_number_or_date, is_usual, named, role, size
from tutor_kit.files import Row
from tutor_kit.files.header_rows import HEADER_ROWS, is_total, parts
from tutor_kit.files.naming import shape


def meaning(name: str) -> str | None:
    """Return what a header's cell names, as far as that matters here."""
    return role(name) or ("text" if is_usual(name, "text", qualified=True) else None)


def without_totals(rows: list[Row]) -> list[Row]:
    """Drop the last rows that start with a word such as "Total", and go on with numbers alone."""
    end = len(rows)
    while end:
        label, *rest = filter(None, rows[end - 1].cells)
        if not is_total(label) or any(map(size, rest)):
            break
        end -= 1
    return rows[:end]


def is_one_column(rows: list[Row]) -> bool:
    """Tell one column, in which some texts hold a comma, from a table under a title."""
    below = without_totals(list(dropwhile(lambda row: len(row.cells) == 1, rows)))
    return len(below) < 2 or any(len(row.cells) == 1 for row in below)


def named_header(rows: list[Row], name: str | None) -> int | None:
    """Find the row that names the text column. A title may have such a name, but is narrower."""

    def names_texts(cells: list[str]) -> bool:
        if name:
            return bool(named(cells, name))
        return any(is_usual(cell, "text") or role(cell) == "abstract" for cell in cells)

    top = rows[:HEADER_ROWS]
    found = [i for i, row in enumerate(top) if names_texts(row.cells)]
    filled = [sum(map(bool, row.cells)) for row in top]
    for i in found:  # under a row as full as itself, "review" may just as well be a value
        if len(top[i].cells) > 1 and (name or filled[i] > max(filled[:i], default=0)):
            return i
    return found[0] if found and is_one_column(rows) else None


def header_place(rows: list[Row], name: str | None, by_number: bool) -> int | None:
    """Return the header's place among the rows, or None if they are all documents."""
    if (at := named_header(rows, name)) is not None:
        return at
    width = Counter(len(row.cells) for row in reversed(rows)).most_common(1)[0][0]
    at = next(i for i, row in enumerate(rows) if len(row.cells) >= width)
    verdict = _is_header(rows[at].cells, without_totals(parts(rows, meaning, at)[0].rows))
    if verdict is None:  # whoever gives a number for a column probably has no name for it
        verdict = name is not None or (width > 1 and not by_number)
    return at if verdict else None


def _is_header(first: list[str], below: list[Row]) -> bool | None:
    """Tell a header by how it differs from the rows below it. None means that nothing shows."""
    if _is_from_pandas(first):
        return True
    if len(first) == 1:
        is_name = " " not in first[0] and is_usual(first[0], "text", qualified=True)
        asks = _asks(first[0], [row.cell(0) for row in below])
        return is_name or asks or is_usual(first[0], "answer") or None
    pairs = [(cell, [row.cell(i) for row in below if row.cell(i)]) for i, cell in enumerate(first)]
    pairs = [(cell, rest) for cell, rest in pairs if cell and rest]
    if any(size(cell) and not any(map(size, rest)) for cell, rest in pairs):
        return True  # a word over numbers
    if any(is_number_or_date(cell) or shape(cell) in map(shape, rest) for cell, rest in pairs):
        return False
    if any(is_usual(cell, "id") or is_usual(cell, "text", qualified=True) for cell in first):
        return True
    lengths = ((median(map(size, rest)), cell, rest) for cell, rest in pairs)
    usual, cell, rest = max(lengths, default=(0, "", []))
    if _asks(cell, rest) or 4 * size(cell) < usual:
        return True
    return False if size(cell) > 4 * PROSE else None


def _asks(cell: str, below: list[str]) -> bool:
    """Tell a question over its answers, of which few are questions."""
    endings = tuple("?？:：")
    return cell.endswith(endings) and 10 * sum(c.endswith(endings) for c in below) < len(below)


def _is_from_pandas(cells: list[str]) -> bool:
    """pandas numbers the columns that have no names from 0, and leaves its index unnamed."""
    names = cells[1:] if cells[0] in ("", "Unnamed: 0") else cells
    return names == list(map(str, range(len(names))))
