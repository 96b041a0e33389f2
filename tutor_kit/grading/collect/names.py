"""Comparing people's names, whatever their order, case, accents and spacing."""

import re
import unicodedata
from functools import lru_cache

from tutor_kit.files.naming import bare


@lru_cache(maxsize=4096)
def words(name: str) -> frozenset[str]:
    """Return a name's words. One in Chinese characters is a single word, spaced or not."""
    letters = unicodedata.normalize("NFKD", name).casefold()
    plain = "".join(letter for letter in letters if not unicodedata.combining(letter))
    chinese = "".join(re.findall("[\u3400-\u9fff]", plain))
    others = re.findall(r"[^\W_\u3400-\u9fff]+", re.sub("['’]", "", plain))
    return frozenset(filter(None, [chinese, *others]))


def letters(name: str) -> str:
    """Return a name's letters in sorted order, since a platform may swap or join its parts."""
    return "".join(sorted("".join(words(name)))) + "".join(re.findall(r"\d", name))


def is_same(one: str, other: str) -> bool:
    return words(one) == words(other) or bare(one) == bare(other)


def may_be_same(one: str, other: str) -> bool:
    """Tell whether one name is the other or a part of it, as "Ann" is of "Lee, Ann"."""
    return is_same(one, other) or words(one) <= words(other) or words(other) <= words(one)


def is_other(one: str, other: str) -> bool:
    """Tell whether two names share nothing, though neither can be the other in pinyin."""
    scripts = [{word.isascii() for word in words(name)} for name in (one, other)]
    return bool(scripts[0] & scripts[1]) and not (is_same(one, other) or words(one) & words(other))
