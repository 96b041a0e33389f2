"""Questions in Chromium, on a small page made from the same output as the book's."""

import json
import re
from functools import cache
from pathlib import Path

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

import tutor_kit
from tests.browser.answering import EXPLAIN, download, graded, in_text, second_tab
from tutor_core import set_language
from tutor_core.language import LANGUAGES
from tutor_kit.display import calculator_link, questions
from tutor_kit.display.offered_variants import RELEASED, offered
from tutor_kit.display.page import style
from tutor_kit.questions import BANK, MIXED, pose
from tutor_kit.quiz.browser_scripts import question_scripts

ASKED = ("lda-gibbs", "lsa-negative", "lda-sampling", "lda-gibbs-steps", "nmf-product")
PACKAGE = Path(tutor_kit.__file__).parent
SCRIPTS = question_scripts() + "".join(
    (PACKAGE / name).read_text("utf-8")
    for name in ("exercises/static/exercises.js", "site/static/quiz.js")
)
STYLES = style("display/static/display.css", "display/static/quiz.css")
# The texts of four steps, the answer that they make, and the texts to which that splits again.
JOINS = [
    (["", " ", "", ""], "", ["", "", "", ""]),
    ([" 1, 2", "", "3", ""], "1, 2; ; 3", ["1, 2", "", "3", ""]),
    (["", "1；2", "", ""], "; 1,2", ["", "1,2", "", ""]),
    (["1; 2", "", "", ""], "1, 2", ["1, 2", "", "", ""]),
    (["1;2；3; 4", "", "", ""], "1;2；3; 4", ["1", "2", "3", "4"]),
    (["1;2;3;4;5", "", "", ""], "1;2;3;4;5", ["1;2;3;4;5", "", "", ""]),
]


@pytest.fixture(scope="module")
def write(tmp_path_factory):
    """Write an edition's self-test, or the questions of one page, and return the address."""
    folder = tmp_path_factory.mktemp("site")

    @cache
    def write_page(lang="en", asked=ASKED, page=None):
        bundles = []
        with pytest.MonkeyPatch.context() as patch:
            patch.setenv("TUTOR_STATIC", "1")
            patch.setattr(
                "tutor_kit.display.page.display", lambda bundle, raw: bundles.append(bundle)
            )
            set_language(lang)
            if page:
                questions.ask(page=page)
            else:
                questions.ask(*asked, self_test=True)
                questions.summary()
            set_language("en")
        path = folder / lang / f"{write_page.cache_info().misses}.html"
        path.parent.mkdir(exist_ok=True)
        path.write_text(
            f'<!doctype html><html lang="{lang}"><meta charset="utf-8"><title>Quiz</title>'
            f'<meta name="viewport" content="width=device-width">{STYLES}'
            f"<main><h1>Quiz</h1>{''.join(bundle['text/html'] for bundle in bundles)}</main>"
            f"<script>{SCRIPTS}</script>",
            "utf-8",
        )
        return path.as_uri()

    return write_page


def card(page, question_id):
    return page.locator(f'[data-question="{question_id}"]')


def answer(page, question_id, *texts):
    fields = card(page, question_id).locator("input")
    for i, text in enumerate(texts):
        fields.nth(i).fill(text)
    fields.first.press("Enter")
    return card(page, question_id)


def press(page, question_id, word):
    card(page, question_id).get_by_role("button", name=word, exact=True).click()
    return card(page, question_id)


def key_shown(page, question_id):
    key = card(page, question_id).locator(".tutor-solution strong").last.text_content()
    return key.removeprefix("Answer: ")


def another(page, question_id):
    """Press "Another one", and return the new numbers' key."""
    card(page, question_id).locator("[data-action=another]").click()
    return key_shown(page, question_id)


def typed(page, question_id):
    return card(page, question_id).locator("input").evaluate_all("all => all.map(box => box.value)")


def hand_in(page, student_id="007"):
    page.locator("[name=student_id]").fill(student_id)
    return download(page, page.locator("[data-action=download]"))


def answers_of(page):
    return json.loads(hand_in(page).read_bytes())["answers"]


def store(page, progress):
    """Put progress into the browser's storage, as an earlier visit would have."""
    page.evaluate("text => localStorage.setItem(localStorage.key(0), text)", json.dumps(progress))
    page.reload()


def paste(page, text):
    page.evaluate("document.querySelectorAll('.tutor-transfer').forEach(f => f.open = true)")
    page.locator("[name=pasted]").fill(text)
    page.get_by_role("button", name="Open the text").click()
    return page.locator(".tutor-summary [role=status]")


def score(page):
    return page.locator(".tutor-summary b")


def test_enter_checks_and_explains(page, write):
    page.goto(write())
    question = answer(page, "lda-gibbs", "4/6")
    expect(question).to_have_attribute("data-status", "wrong")
    expect(question.get_by_role("status")).to_contain_text("Read as: 2/3")
    expect(question.get_by_role("status")).to_contain_text("now divide by their sum")
    expect(question.get_by_role("link")).to_have_attribute("href", "lda.html#lda-gibbs")
    question.locator("input").fill("<img src=x>")
    expect(question.get_by_role("status")).to_be_empty()  # no verdict outlives its text
    question.get_by_role("button", name="Check").click()
    expect(question).to_have_attribute("data-status", "unreadable")
    expect(answer(page, "lda-gibbs", "8/11")).to_have_attribute("data-status", "correct")


def test_enter_inside_an_input_method_does_not_check(page, write):
    page.goto(write("zh"))
    field = card(page, "lda-gibbs").locator("input")
    field.fill("ba")
    field.dispatch_event("keydown", {"key": "Enter", "isComposing": True})
    field.dispatch_event("keydown", {"key": "Enter", "keyCode": 229})
    assert card(page, "lda-gibbs").get_attribute("data-status") is None


def test_options_and_steps(page, write):
    page.goto(write())
    card(page, "lda-sampling").get_by_role("button", name="It takes topic 1").click()
    expect(card(page, "lda-sampling").get_by_role("status")).to_contain_text("gets stuck")
    steps = answer(page, "lda-gibbs-steps", "3, 1", "7/25, 11/45", "0.84, 0.244", "0.775, 0.225")
    expect(steps).to_have_attribute("data-status", "partial")
    expect(steps.get_by_role("status")).to_contain_text("lost: the two scores, the two prob")


def test_a_variant_is_kept_across_visits_and_editions_and_handed_in(page, write):
    page.goto(write())
    question = card(page, "lda-gibbs")
    before = question.locator(".tutor-prompt").inner_html()
    question.get_by_role("button", name="Another one").click()
    assert question.locator(".tutor-prompt").inner_html() != before
    key = question.locator(".tutor-solution strong").text_content().removeprefix("Answer: ")
    expect(answer(page, "lda-gibbs", key)).to_have_attribute("data-status", "correct")

    page.goto(write("zh"))
    expect(question).to_have_attribute("data-status", "correct")
    expect(page.locator(".tutor-summary")).to_contain_text("已做 1 题，答对 1 题")
    card(page, "nmf-product").locator("input").fill("二")  # never checked
    page.get_by_role("button", name="下载我的答案").click()
    expect(page.locator(".tutor-summary")).to_contain_text("请先填写学号")
    page.get_by_label("学号").fill("../00731")
    page.get_by_label("姓名").fill("李明")
    with page.expect_download() as download:
        page.get_by_role("button", name="下载我的答案").click()
    assert download.value.suggested_filename == "answers-_00731.json"
    file = json.loads(download.value.path().read_text("utf-8"))
    answers = file.pop("answers")
    assert re.match(r"\d{4}-\d\d-\d\dT", file.pop("saved_at"))
    identity = {"assignment": None, "student_id": "../00731", "name": "李明"}
    assert file == {"format": "tutor-answers", "version": 1, **identity}
    assert answers["nmf-product"] == {"text": "二"}
    assert pose("lda-gibbs", answers["lda-gibbs"]["numbers"]).check(key).status == "correct"


def test_progress_is_cleared_only_once_confirmed(page, write):
    page.goto(write())
    answer(page, "nmf-product", pose("nmf-product").key_text)
    page.get_by_role("button", name="Clear my progress").click()  # the dialog is dismissed
    expect(page.locator(".tutor-summary")).to_contain_text("self-test: 1 right, 1 tried")
    page.once("dialog", lambda dialog: dialog.accept())
    page.get_by_role("button", name="Clear my progress").click()
    expect(card(page, "nmf-product").locator("input")).to_have_value("")
    page.reload()
    expect(page.locator(".tutor-summary")).to_contain_text("self-test: 0 right, 0 tried")


@pytest.mark.parametrize(
    ("storage", "note"),
    [
        ("get() { throw new DOMException('denied', 'SecurityError') }", "not storing"),
        ("value: { getItem: () => null, setItem() { throw new Error('full') } }", "not storing"),
        ("value: { getItem: () => '[1, 2', setItem() {} }", "this browser only"),
    ],
)
def test_the_page_works_when_storage_is_off_full_or_damaged(page, write, storage, note):
    page.add_init_script(f"Object.defineProperty(window, 'localStorage', {{ {storage} }})")
    page.goto(write())
    answer(page, "lda-gibbs", "8/11")
    press(page, "lsa-negative", "Yes")
    expect(page.locator(".tutor-summary")).to_contain_text("1 right, 2 tried")
    expect(page.locator(".tutor-summary")).to_contain_text(note)


def test_without_javascript_the_solution_can_be_read(new_page, write):
    page = new_page(java_script_enabled=False)
    page.goto(write())
    card(page, "lda-gibbs").get_by_text("Worked solution", exact=True).click()
    assert card(page, "lda-gibbs").get_by_text("Answer: (8/11, 3/11)").is_visible()
    assert not page.locator("input:visible, button:visible").count()


def test_print_keeps_the_options_and_drops_the_controls(page, write):
    page.goto(write())
    page.emulate_media(media="print")
    assert not page.locator("input:visible, [data-action]:visible").count()
    expect(page.get_by_text("It takes topic 1")).to_be_visible()


@pytest.mark.parametrize("lang", LANGUAGES)
def test_controls_fit_a_phone_and_pass_axe(new_page, write, lang):
    page = new_page(viewport={"width": 375, "height": 700})
    page.goto(write(lang))
    answer(page, "lda-gibbs", "2/3")
    answer(page, "lda-sampling", "B")
    page.evaluate("document.querySelectorAll('details').forEach(fold => fold.open = true)")
    assert page.evaluate("document.documentElement.scrollWidth") <= 375
    assert [fault["id"] for fault in Axe().run(page).response["violations"]] == []


def test_the_score_shown_is_the_score_graded(page, write, tmp_path):
    page.goto(write(asked=(*MIXED, "lda-sampling")))
    answer(page, "lda-sampling", pose("lda-sampling").key_text)  # practice, which earns nothing
    answer(page, "svd-energy", pose("svd-energy").key_text)
    answer(page, "lda-gibbs-steps", "3, 1", "7/25, 11/45", "0.84, 0.244", "0.775, 0.225")
    answer(page, "plsa-responsibility", "0.92")
    answer(page, "pca-direction", "north-east")
    card(page, "lda-gibbs").locator("input").fill("8/11")  # never checked
    shown = re.findall(r"[\d.]+", score(page).text_content())
    assert shown == ["3.25", str(len(MIXED))] == graded(hand_in(page), tmp_path / "from-file")
    (tmp_path / "pasted.txt").write_text(page.locator("[name=as_text]").input_value())
    assert shown == graded(tmp_path / "pasted.txt", tmp_path / "from-text")


def test_yes_or_no_is_two_buttons(page, write):
    page.goto(write())
    assert not card(page, "lsa-negative").locator("input, [data-action]").count()
    expect(press(page, "lsa-negative", "Yes")).to_have_attribute("data-status", "wrong")
    question = press(page, "lsa-negative", "No")
    page.goto(write("zh"))
    expect(question).to_have_attribute("data-status", "correct")
    expect(question.get_by_role("button", pressed=True)).to_have_text("否")
    store(page, {"answers": {"lsa-negative": {"text": "不一定", "status": "correct"}}})
    expect(question.get_by_role("button", pressed=True)).to_have_text("否")
    store(page, {"answers": {"lsa-negative": {"text": "No, or maybe", "status": "correct"}}})
    expect(question).to_have_attribute("data-status", "unreadable")
    expect(question.locator(".tutor-held")).to_contain_text("No, or maybe")
    assert answers_of(page) == {"lsa-negative": {"text": "No, or maybe"}}


def test_other_numbers_never_cost_a_mark_and_the_page_says_what_counts(page, write):
    page.goto(write())
    question = answer(page, "lda-gibbs", "8/11")
    another(page, "lda-gibbs")
    for text, status in [("3/", "unreadable"), ("1/997", "wrong"), ("", "blank")]:
        expect(answer(page, "lda-gibbs", text)).to_have_attribute("data-status", status)
        expect(question.locator(".tutor-held")).to_contain_text("Your earlier answer, 8/11,")
        expect(score(page)).to_contain_text("score: 1 of")
    assert answers_of(page) == {"lda-gibbs": {"text": "8/11"}}
    press(page, "lda-gibbs", "The book's numbers")
    assert typed(page, "lda-gibbs") == ["8/11"]
    expect(question.locator(".tutor-held")).to_be_hidden()
    answer(page, "lda-gibbs", key := another(page, "lda-gibbs"))
    assert answers_of(page)["lda-gibbs"]["text"] == key

    answer(page, "nmf-product", "91, 93, 95, 97")  # with no mark to lose, even typing replaces it
    key = another(page, "nmf-product")
    card(page, "nmf-product").locator("input").fill(key)
    expect(score(page)).to_contain_text("score: 2 of")


@pytest.mark.parametrize("earlier", ["", pose("lda-gibbs-steps").key_text])
def test_unfinished_steps_survive_a_reload_and_a_change_of_language(page, write, earlier):
    page.goto(write())
    question = answer(page, "lda-gibbs-steps", earlier)
    key = another(page, "lda-gibbs-steps")
    page.reload()
    assert key_shown(page, "lda-gibbs-steps") == key
    steps = [*key.split("; ")[:3], ""]
    for i, step in enumerate(steps):
        question.locator("input").nth(i).fill(step)
    page.reload()
    assert (key_shown(page, "lda-gibbs-steps"), typed(page, "lda-gibbs-steps")) == (key, steps)
    expect(score(page)).to_contain_text(f"score: {1 if earlier else 0.75} of")
    page.goto(write("zh"))
    assert typed(page, "lda-gibbs-steps") == steps
    assert key_shown(page, "lda-gibbs-steps").endswith(key)


def test_practice_opens_with_a_variant_and_never_touches_the_self_test(new_page, write):
    page, elsewhere = new_page(), new_page()
    page.goto(write())
    answer(page, "lda-gibbs", "8/11")
    page.goto(write(page="lda"))
    assert typed(page, "lda-gibbs") == [""]
    assert key_shown(page, "lda-gibbs") != pose("lda-gibbs").key_text
    answer(page, "lda-gibbs", "1/997")
    answer(page, "lda-gibbs-steps", key_shown(page, "lda-gibbs-steps"))
    page.goto(write())
    expect(score(page)).to_contain_text("score: 1 of")
    expect(page.locator("[data-group=practice] summary")).to_contain_text("1 right, 2 tried")
    file = hand_in(page)
    assert json.loads(file.read_bytes())["answers"] == {"lda-gibbs": {"text": "8/11"}}
    elsewhere.goto(write())
    paste(elsewhere, file.read_text("utf-8"))
    assert typed(elsewhere, "lda-gibbs") == ["8/11"]
    elsewhere.goto(write(page="lda"))
    assert typed(elsewhere, "lda-gibbs") == ["1/997"]


@pytest.mark.parametrize("source", ["storage", "file"])
def test_an_answer_from_version_1_opens_in_both_places_and_then_parts(page, write, source):
    page.goto(write())
    answers = {"lda-gibbs": {"text": "8/11", "status": "correct", "score": 1}}
    if source == "storage":
        store(page, {"answers": answers})
    else:
        paste(page, json.dumps(FILE | {"answers": answers}))
    page.goto(write(page="lda"))
    expect(card(page, "lda-gibbs")).to_have_attribute("data-status", "correct")
    answer(page, "lda-gibbs", "")
    page.reload()
    assert typed(page, "lda-gibbs") == [""]
    page.goto(write())
    assert typed(page, "lda-gibbs") == ["8/11"]


def test_a_solution_links_to_the_calculator_with_the_numbers_shown(page, write):
    page.goto(write())
    key = another(page, "lda-gibbs")
    address = card(page, "lda-gibbs").locator(".tutor-solution a").get_attribute("href")
    problems = [each for each in offered(BANK["lda-gibbs"]) if each.key_text == key]
    assert address in [calculator_link(*each.calculation) for each in problems]


def test_an_edited_or_emptied_box_is_handed_in_as_it_stands(page, write):
    page.goto(write())
    answer(page, "lda-gibbs", "2/3").locator("input").fill("8/11")
    answer(page, "nmf-product", "1").locator("input").fill("")
    page.reload()
    expect(card(page, "lda-gibbs").locator("input")).to_have_value("8/11")
    assert card(page, "lda-gibbs").get_attribute("data-status") is None
    assert answers_of(page) == {"lda-gibbs": {"text": "8/11"}}


def test_a_second_tab_and_going_back_show_the_stored_answer(page, write):
    address = write()
    page.goto(address)
    answer(page, "lda-gibbs", "2/3")
    other = second_tab(page)
    answer(other, "lda-gibbs", key := another(other, "lda-gibbs"))
    other.locator("[name=name]").fill("Student 01")
    prompt = card(other, "lda-gibbs").locator(".tutor-prompt").inner_html()

    def is_stored():
        expect(card(page, "lda-gibbs").locator("input")).to_have_value(key)
        expect(card(page, "lda-gibbs")).to_have_attribute("data-status", "correct")
        expect(page.locator("[name=name]")).to_have_value("Student 01")
        assert card(page, "lda-gibbs").locator(".tutor-prompt").inner_html() == prompt

    is_stored()
    page.goto("about:blank")
    page.go_back()
    is_stored()


def test_work_goes_to_another_device_as_a_file_or_as_text(new_page, write):
    address, (first, second, third) = write(), (new_page() for _ in range(3))
    first.goto(address)
    answer(first, "lda-gibbs", key := another(first, "lda-gibbs"))
    answer(first, "lda-gibbs-steps", "", "7/25; 11/45")
    file, text = hand_in(first, "学号7"), first.locator("[name=as_text]").input_value()
    assert "Saved" not in first.locator(".tutor-summary [role=status]").text_content()
    assert in_text(text)["answers"] == json.loads(file.read_bytes())["answers"]

    second.goto(address)
    second.locator("[type=file]").set_input_files(file)
    third.goto(address)
    paste(third, f"My answers:\n{' '.join(text)}\nThank you")
    for page in (second, third):
        expect(card(page, "lda-gibbs")).to_have_attribute("data-status", "correct")
        expect(card(page, "lda-gibbs").locator("input")).to_have_value(key)
        expect(card(page, "lda-gibbs-steps").locator("input").nth(1)).to_have_value("7/25, 11/45")
        expect(page.locator("[name=student_id]")).to_have_value("学号7")
        expect(score(page)).to_have_text(score(first).text_content())


FILE = {"format": "tutor-answers", "version": 1, "assignment": None, "student_id": "007"}


def test_opened_work_replaces_an_answer_only_once_confirmed(page, write):
    page.goto(write())
    box = answer(page, "lda-gibbs", "8/11").locator("input")
    text = json.dumps(FILE | {"answers": {"lda-gibbs": {"text": "1"}, "svd-error": {"text": "2"}}})
    expect(paste(page, text)).to_have_text("Answers taken over: 1.")  # the dialog is dismissed
    expect(box).to_have_value("8/11")
    expect(page.locator(".tutor-summary")).to_contain_text("leaves out of the score: 1.")
    page.once("dialog", lambda dialog: dialog.accept())
    paste(page, text)
    expect(box).to_have_value("1")


def test_what_cannot_be_opened_is_named_and_changes_nothing(page, write):
    page.goto(write())
    answer(page, "lda-gibbs", "8/11")
    before, sound = answers_of(page), FILE | {"answers": {"nmf-product": {"text": "1"}}}
    for text, cause in [
        ("", "not an answer file"),
        (page.locator("[name=as_text]").input_value()[:-9], "a part of it is missing"),
        (json.dumps(sound | {"answers": {"nmf-product": 1}}), "not an answer file"),
        (json.dumps(sound | {"version": 2}), "later version"),
        (json.dumps(sound | {"assignment": "ab12"}), "another test"),
        (json.dumps(sound | {"student_id": "<b>8"}), "student ID <b>8,"),
    ]:
        expect(paste(page, text)).to_contain_text(cause)
    video = {"name": "lecture.mp4", "mimeType": "video/mp4", "buffer": bytes(3 * 2**20)}
    page.locator("[type=file]").set_input_files(video)
    expect(page.locator(".tutor-summary [role=status]")).to_contain_text("too large")
    assert answers_of(page) == before


def test_progress_from_the_release_opens_and_is_marked_afresh(page, write):
    varied = [each for each in MIXED if BANK[each].varies]
    page.goto(write(asked=(*MIXED, "lda-sampling")))
    numbers = {each: RELEASED[each][-1] for each in varied}
    answers = {q: {"text": pose(q, n).key_text, "numbers": n} for q, n in numbers.items()}
    stored = {each: answer | {"status": "wrong"} for each, answer in answers.items()}
    store(page, {"answers": stored, "student_id": "007"})
    expect(page.locator("[data-question][data-status=correct]")).to_have_count(len(varied))
    expect(score(page)).to_contain_text(f"{len(varied)} of {len(MIXED)}")
    assert answers_of(page) == answers


def test_an_answer_to_numbers_that_the_page_lacks_is_kept_and_named(page, write):
    page.goto(write())
    numbers = BANK["lda-gibbs"].draw("elsewhere")
    answers = {"lda-gibbs": {"text": pose("lda-gibbs", numbers).key_text, "numbers": numbers}}
    store(page, {"answers": {"lda-gibbs": answers["lda-gibbs"] | {"status": "correct"}}})
    expect(card(page, "lda-gibbs").locator("input")).to_have_value("")
    expect(card(page, "lda-gibbs")).to_contain_text("was for other numbers")
    expect(score(page)).to_contain_text(f"1 of {len(MIXED)}")
    assert answers_of(page) == answers


def test_an_open_question_from_outside_the_book_takes_a_paragraph(page, write):
    page.goto(write(asked=(EXPLAIN,)))
    box = card(page, EXPLAIN.id).locator("textarea")
    box.press_sequentially("One; two.\nThree.")
    assert card(page, EXPLAIN.id).get_attribute("data-status") is None
    assert not card(page, EXPLAIN.id).locator("details").count()
    card(page, EXPLAIN.id).get_by_role("button", name="Check").click()
    page.reload()
    expect(card(page, EXPLAIN.id)).to_have_attribute("data-status", "open")
    expect(box).to_have_value("One; two.\nThree.")


def test_steps_are_joined_and_split(page, write):
    page.goto(write())
    for texts, joined, split in JOINS:
        found = card(page, "lda-gibbs-steps").evaluate(
            """(root, texts) => {
                const { fields, read, write } = TutorBoxes(root);
                fields.forEach((field, i) => (field.value = texts[i]));
                const joined = read();
                write(joined);
                return [joined, fields.map((field) => field.value)];
            }""",
            texts,
        )
        assert found == [joined, split]


@pytest.mark.parametrize("lang", LANGUAGES)
def test_every_link_in_the_progress_list_leads_to_its_question(page, site, site_folder, lang):
    page.goto(f"{site}{lang}/self-test.html")
    links = page.locator(".tutor-summary li a").evaluate_all(
        "links => links.map(link => link.getAttribute('href').split('#'))"
    )
    assert [anchor.removeprefix("question-") for _, anchor in links] == [*MIXED, *BANK]
    html = {name: (site_folder / lang / name).read_text("utf-8") for name in dict(links)}
    assert [link for link in links if f' id="{link[1]}"' not in html[link[0]]] == []
    page.goto(f"{site}{lang}/{'#'.join(links[-1])}")
    expect(card(page, list(BANK)[-1])).to_be_in_viewport()


def test_exercises_travel_with_the_self_test(new_page, write):
    result = {"code": "def energy(X, k):\n    return 1  # 一", "status": "wrong", "mistake": None}
    address, first, second = write(), new_page(), new_page()
    for page in (first, second):
        page.goto(address)
    first.evaluate("map => TutorExercises.restore(map)", {"code-energy": result})
    file = hand_in(first)
    assert json.loads(file.read_bytes())["exercises"] == {"code-energy": result}
    second.locator(".tutor-summary [type=file]").set_input_files(file)
    expect(second.locator(".tutor-summary")).to_contain_text("go into your file: 1, of which 0")
    second.once("dialog", lambda dialog: dialog.accept())
    second.get_by_role("button", name="Clear my progress").click()
    assert second.evaluate("TutorExercises.saved()") == {}
