"""Questions and the summary in Jupyter: the site's HTML and scripts, over the progress file."""

from collections.abc import Iterable
from typing import Any

from anywidget import AnyWidget
from traitlets import Dict, Unicode

from tutor_core.language import say
from tutor_kit.display.passages import files_beside, passage_html
from tutor_kit.display.progress_file import progress
from tutor_kit.quiz.browser_scripts import question_scripts
from tutor_kit.templating import packaged


class QuestionWidget(AnyWidget):
    """Shows ``html``, whose verdicts may lead to the passages at ``links``."""

    _esm = question_scripts() + packaged("display/question_widget.js")
    _css = packaged("display/static/quiz.css")
    html = Unicode().tag(sync=True)
    files = Dict().tag(sync=True)
    passages = Dict().tag(sync=True)
    state = Dict().tag(sync=True)

    def __init__(self, html: str, links: Iterable[str] = ()) -> None:
        self._progress, beside = progress(), files_beside()
        absent = (link for link in links if link.partition(".html")[0] not in beside)
        passages = {link: passage_html(link) for link in absent}
        super().__init__(html=html, files=beside, passages=passages)
        self.on_msg(self._save)
        self._progress.watch(self._follow)

    def _follow(self) -> None:
        stored = self._progress
        note = "in_file" if stored.kept else "not_in_file"
        self.state = {
            "file": str(stored.path),
            "work": stored.work,
            "read_at": stored.read_at,
            "kept": stored.kept,
            "note": say(f"answering.summary.{note}", file=stored.path),
        }

    def _save(self, _: object, message: dict[str, Any], buffers: object) -> None:
        self._progress.change(message["patch"])
        self.send(self.state | {"ticket": message["ticket"]})
