"""What stands round the subject: files, corpora, questions, grading, display and the site."""

from pathlib import Path

from tutor_core.language import CATALOGUES

KIT = Path(__file__).parent
# The pages lie inside an installed kit, and beside the kit in a checkout.
BOOK = KIT / "book" if (KIT / "book").is_dir() else KIT.parent / "book"

CATALOGUES.extend(sorted(KIT.glob("*/messages")))
