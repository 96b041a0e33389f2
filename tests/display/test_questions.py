"""What the kernel does for questions in Jupyter, and the HTML that they leave for the site."""

import gzip
import json
import re

import ipywidgets
import pytest

from tutor_core import set_language
from tutor_core.language import LANGUAGES
from tutor_kit.display import progress_file, questions
from tutor_kit.display.exercises import exercise
from tutor_kit.display.offered_variants import RELEASED, first_variant, offered, unoffered
from tutor_kit.display.passages import passage_html
from tutor_kit.questions import BANK, MIXED, pose


@pytest.fixture
def shown(shown, monkeypatch, tmp_path):
    monkeypatch.delenv("TUTOR_STATIC", raising=False)
    monkeypatch.setenv("TUTOR_PROGRESS", str(tmp_path / "progress.json"))
    monkeypatch.chdir(tmp_path)
    return shown


@pytest.fixture
def ask(shown):
    """Ask in Jupyter, and return the widget."""

    def widget(*ids):
        questions.ask(*ids)
        model = shown[-1]["application/vnd.jupyter.widget-view+json"]["model_id"]
        return ipywidgets.widget_serialization["from_json"](f"IPY_MODEL_{model}", None)

    return widget


def send(widget, **patch):
    """Send a change as the browser does, and return the kernel's reply."""
    replies = []
    widget.send = replies.append
    widget._handle_custom_msg({"patch": patch, "ticket": 7}, [])
    return replies[0]


def other_kernel():
    return progress_file.Progress(progress_file.progress().path)


def test_a_change_is_stored_beside_another_kernels_and_acknowledged(ask):
    widget = ask("svd-energy")
    other_kernel().change({"answers": {"svd-error": {"text": "2"}, "nmf-product": {"text": "1"}}})
    reply = send(widget, answers={"svd-energy": {"text": "90%"}, "nmf-product": None}, name="张三")
    assert (reply["ticket"], reply["kept"], reply["work"]) == (7, True, other_kernel().read())
    assert (set(reply["work"]["answers"]), reply["work"]["name"]) == (
        {"svd-energy", "svd-error"},
        "张三",
    )
    other_kernel().change({"student_id": "007"})
    progress_file.progress().read()
    assert widget.state["work"]["student_id"] == "007"
    assert widget.state["read_at"] >= reply["read_at"]


def test_a_file_from_version_1_is_marked_and_opens_in_both_places(ask, tmp_path):
    numbers = BANK["lda-gibbs"].draw("never offered")
    answers = {
        "lda-gibbs": {"text": pose("lda-gibbs", numbers).key_text, "numbers": numbers},
        "lda-sampling": {"text": "north"},
        "svd-energy": {"text": "1", "numbers": {"unfit": 1}},
        "not-in-the-book": {"text": "1"},
    }
    code = {"code-energy": {"code": "pass", "status": "error", "mistake": None}}
    old = {"student_id": "007", "name": "", "answers": answers, "exercises": code}
    (tmp_path / "progress.json").write_text(json.dumps(old))
    widget = ask("lda-gibbs", "svd-energy")
    work = widget.state["work"]
    statuses = [each.get("status") for each in work["answers"].values()]
    assert statuses == ["correct", "unreadable", None, None]
    assert work["practice"] == {id: work["answers"][id] for id in ("lda-gibbs", "svd-energy")}
    assert json.dumps(numbers, sort_keys=True, separators=(",", ":")) in widget.html
    send(widget, practice={"lda-gibbs": None, "svd-energy": None})
    assert other_kernel().read() == work | {"practice": {}, "exercises": code}


def test_only_a_pass_replaces_a_pass(shown):
    for code, status, kept in [("a", "wrong", "a"), ("b", "correct", "b"), ("c", "error", "b")]:
        progress_file.save_exercise("code-energy", code, status, None)
        assert other_kernel().read()["exercises"]["code-energy"]["code"] == kept


@pytest.mark.parametrize("content", ['{"answers": {"svd-en', "[]", '{"answers": {"a": 1}}'])
def test_a_damaged_file_is_set_aside(shown, tmp_path, content):
    (tmp_path / "progress.json").write_text(content)
    progress_file.save_exercise("code-energy", "pass", "error", None)
    assert list(other_kernel().read()["exercises"]) == ["code-energy"]
    assert (tmp_path / "progress.damaged").read_text() == content


def test_where_nothing_can_be_written_memory_serves_and_she_is_told(ask, tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setenv("TUTOR_PROGRESS", str(tmp_path / "file" / "progress.json"))
    widget = ask("svd-energy")
    send(widget, answers={"svd-energy": {"text": "90%"}})
    reply = send(widget, answers={"lda-gibbs": {"text": "8/11"}})
    assert (len(reply["work"]["answers"]), reply["kept"]) == (2, False)
    assert "cannot be written" in reply["note"]


def test_a_passage_is_a_page_beside_the_notebook_or_else_a_copy(ask, tmp_path):
    (tmp_path / "lda.ipynb").touch()
    widget = ask("lda-gibbs", "svd-energy")
    assert widget.files == {"lda": "lda.ipynb"}
    assert "lda" not in {link.partition(".")[0] for link in widget.passages}
    assert "<math" in widget.passages[BANK["svd-energy"].link]


@pytest.mark.parametrize("lang", LANGUAGES)
def test_every_passage_can_be_shown_without_its_page(lang):
    set_language(lang)
    for link in {q.link_for(mistake) for q in BANK.values() for mistake in (None, *q.mistakes)}:
        html = passage_html(link)
        assert f'data-anchor="{link.partition("#")[2]}"' in html, link
        assert html.count("<h2>") <= 1
        assert not re.search(r"\$\$|href=|<img|tags:|source_hidden", html), link


def test_a_build_stores_nothing(shown, tmp_path, monkeypatch):
    monkeypatch.setenv("TUTOR_STATIC", "1")
    questions.ask("svd-energy")
    questions.summary()
    exercise("code-energy", lambda X, k: 0)
    assert not list(tmp_path.iterdir())


@pytest.mark.slow
def test_on_its_page_no_question_opens_with_the_worked_examples_key():
    for question in BANK.values():
        example, opening = offered(question)[0], offered(question)[first_variant(question)]
        assert (opening.key != example.key) == question.varies, question.id


def test_every_variant_of_the_release_can_still_be_shown(monkeypatch):
    monkeypatch.setenv("TUTOR_STATIC", "1")
    for question_id, released in RELEASED.items():
        known = [*offered(BANK[question_id]), *unoffered(BANK[question_id])]
        assert all(numbers in [problem.numbers for problem in known] for numbers in released)


def test_the_plain_text_is_the_same_live_and_static(shown, monkeypatch):
    questions.ask(page="nmf")
    monkeypatch.setenv("TUTOR_STATIC", "1")
    questions.ask(page="nmf")
    assert shown[0]["text/plain"] == shown[1]["text/plain"]
    assert offered(BANK["nmf-shapes"])[1].prompt() in shown[0]["text/plain"]


@pytest.mark.slow
def test_the_self_test_starts_with_the_books_two_and_stays_small(shown, monkeypatch):
    monkeypatch.setenv("TUTOR_STATIC", "1")
    questions.ask_mixed()
    html = shown[0]["text/html"]
    ids = re.findall('data-question="([^"]+)"', html)
    assert tuple(ids) == MIXED
    assert ids[:2] == ["nmf-shapes", "lsa-negative"]
    assert re.findall(' id="question-([^"]+)"', html) == ids
    assert len(gzip.compress(html.encode())) < 150_000


@pytest.mark.parametrize("arguments", [{}, {"page": "glossary"}])
def test_a_page_with_no_questions_is_an_error(shown, arguments):
    with pytest.raises(ValueError, match="orientation"):
        questions.ask(**arguments)
