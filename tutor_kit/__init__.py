"""What stands round the subject: files, corpora, questions, grading, display and the site."""

from pathlib import Path

from tutor_core.language import CATALOGUES

KIT = Path(__file__).parent
BOOK = (
    KIT / "book" if (KIT / "book").is_dir() else KIT.parent / "book"
)  # a wheel's, or a checkout's

CATALOGUES.extend(sorted(KIT.glob("*/messages")))
