"""The exported files, read as the platforms read them, give the marks that we give."""

import re
from decimal import Decimal
from html import unescape
from itertools import islice
from xml.etree import ElementTree
from zipfile import ZipFile

import pytest

from tutor_kit.grading.handout.lms import export
from tutor_kit.grading.handout.lms.bands import bands, credit
from tutor_kit.grading.handout.variants import different
from tutor_kit.questions import BANK, pose
from tutor_kit.quiz import Problem

MEAN = r"""
prompt = 'Counts @a & @b, $\phi < 1$.'
numbers = { a = [7], b = [4] }
answer = "(a + 1) / (a + b)"
hint = "<b>"
mistakes = [{ answer = "a / (a + b)", message = 'Add $1$.' }]
"""
PAIR = r"""
prompt = '{1:SHORTANSWER:=x}{#1} Shares of @a?'
numbers = { a = 3 }
answer = ["1 / a", "-2 / a"]
mistakes = [{ answer = "a, 2 * a", message = 'Not ~ $\{\frac{1}{2}\}$ # <i> & \' }]
"""


def moodle(path):
    return [q for q in ElementTree.parse(path).getroot() if q.get("type") != "category"]


def moodle_mark(question, typed):
    """The first answer within whose tolerance the number lies decides."""
    for answer in question.iter("answer"):
        if abs(float(answer.findtext("text")) - typed) <= float(answer.findtext("tolerance")):
            return float(answer.get("fraction")) / 100, answer.findtext("feedback/text")
    return 0, ""


def canvas(path):
    with ZipFile(path) as archive:
        manifest = ElementTree.fromstring(archive.read("imsmanifest.xml"))
        files = [file.get("href") for file in manifest.iterfind(".//{*}file")]
        return [ElementTree.fromstring(archive.read(name)) for name in files]


def canvas_mark(item, typed):
    """Every range that is listed earns full marks."""
    ends = zip(item.iterfind(".//{*}vargte"), item.iterfind(".//{*}varlte"), strict=True)
    return any(float(low.text) <= typed <= float(high.text) for low, high in ends)


def test_a_number_in_moodle(bank_file, tutor):
    tutor("export --to moodle --out a/quiz.xml --title A/B --questions q=2 --bank", bank_file(MEAN))
    category, question = ElementTree.parse("a/quiz.xml").getroot()
    assert category.findtext("category/text") == "$course$/top/A//B/q"
    assert (question.get("type"), question.findtext("defaultgrade")) == ("numerical", "2")
    text = question.findtext("questiontext/text")
    assert text.startswith(r"<p>Counts 7 &amp; 4, \(\varphi &lt; 1\).</p>") and "fraction" in text
    marks = {8 / 11: 1, 0.727: 1, 0.7276: 1, 0.728: 0, 0.73: 0.5, 0.7: 0, 8: 0}
    assert {typed: moodle_mark(question, typed)[0] for typed in marks} == marks
    assert moodle_mark(question, 0.636) == moodle_mark(question, 0.64) == (0, r"Add \(1\).")
    assert r"\frac{8}{11}" in question.findtext("generalfeedback/text")
    assert question.findtext("hint/text") == "&lt;b&gt;"


def test_a_vector_is_a_cloze_whose_only_fields_are_ours(bank_file, tutor):
    tutor("export --to moodle --out quiz.xml --bank", bank_file(PAIR))
    (question,) = moodle("quiz.xml")
    text = question.findtext("questiontext/text")
    assert question.get("type") == "cloze" and "{#" not in text
    first, second = re.findall(r"\{\d*:(\w+):(.*?)\}", text)
    assert first[0] == second[0] == "NUMERICAL"
    assert second[1].startswith("%100%-0.666666666667:0.000333333~%100%-0.667:0~%0%6:0.003#")
    message = unescape(first[1].split("~")[2].partition("#")[2]).replace(r"\}", "}")
    assert unescape(message) == "Not ~ \\(\\{\\frac{1}{2}\\}\\) # <i> & \\"
    assert "<i>" not in message


def test_a_number_in_canvas_lists_no_mistake(bank_file, tutor):
    printed = tutor("export --to qti --out quiz.zip --questions q=2 --bank", bank_file(MEAN))
    quiz, settings = canvas("quiz.zip")
    (item,) = quiz.iterfind(".//{*}item")
    marks = {8 / 11: True, 0.727: True, 0.728: False, 7 / 11: False, 0.636: False, 0.73: False}
    assert {typed: canvas_mark(item, typed) for typed in marks} == marks
    assert quiz.findtext(".//{*}points_per_item") == settings.findtext("{*}points_possible") == "2"
    assert settings.get("identifier") == quiz.find("{*}assessment").get("ident")
    assert "no part marks" in printed


def test_choices_and_open_questions(example, tutor):
    chosen = "--questions needs-counts lsa-negative explain-centring --bank"
    tutor(f"export --to moodle --out quiz.xml {chosen}", example)
    choice, yes_no, essay = moodle("quiz.xml")
    right = [q.findtext("answer[@fraction='100']/text") for q in (choice, yes_no)]
    assert right == ["LDA", "No"]
    assert "NMF asks only" in choice.findall("answer")[2].findtext("feedback/text")
    assert essay.get("type") == "essay" and "the mean" in essay.findtext("graderinfo/text")

    tutor(f"export --to qti --out quiz.zip {chosen}", example)
    choice, _, essay = canvas("quiz.zip")[0].iterfind(".//{*}item")
    key = choice.findtext(".//{*}respcondition[@continue='No']//{*}varequal")
    assert choice.findtext(f".//{{*}}response_label[@ident='{key}']//{{*}}mattext") == "<p>LDA</p>"
    links = {link.get("linkrefid") for link in choice.iterfind(".//{*}displayfeedback")}
    assert links == {each.get("ident") for each in choice.iterfind("{*}itemfeedback")}
    assert essay.findtext(".//{*}fieldentry") == "essay_question"


@pytest.mark.parametrize("name", ["svd-energy", "svd-error", "plsa-responsibility", "lda-gibbs"])
def test_the_bands_agree_with_our_marking(name):
    for problem in islice(different(BANK[name], 0), 8):
        listed = bands(problem, 0)
        values = [float(problem.key[0]), *(float(slip.values[0]) for slip in problem.slips)]
        near = [value * factor for value in values for factor in (1, 1.0004, 0.9993, 1.01)]
        for typed in {f"{value:#.{digits}g}" for value in near for digits in (2, 3, 4, 7)}:
            if not typed.endswith(("0", ".")):  # a platform cannot tell 0.73 from 0.730
                assert credit(Decimal(typed), listed) == problem.check(typed).score, typed


def test_a_tie_goes_either_way_and_a_count_must_be_exact(own):
    def earned(answer, *typed):
        listed = bands(Problem.of(own(f'prompt = "?"\nanswer = "{answer}"'), {}), 0)
        return [credit(Decimal(text), listed) for text in typed]

    assert earned("3/16", "0.187", "0.188", "0.189") == [1, 1, 0]
    assert earned("49990", "49990", "49991", "50000") == [1, 0, 0]
    assert earned("0", "0", "0.001") == [1, 0]


@pytest.mark.parametrize(
    ("to", "text", "reason"),
    [
        ("qti", PAIR, "several numbers"),
        ("qti", 'prompt = "?"\nanswer = "1/300"', "below 0.01"),
        ("moodle", PAIR.replace("a, 2 * a", "1 / a, 2"), "a different mark"),
    ],
    ids=range(3),
)
def test_what_would_be_marked_otherwise_is_left_out(bank_file, tutor, tmp_path, to, text, reason):
    out = tmp_path / ("quiz.zip" if to == "qti" else "quiz.xml")
    printed = tutor(f"export --to {to} --bank", bank_file(text), "--out", out, status=1)
    assert "Left out q:" in printed and reason in printed
    assert not out.exists()


@pytest.mark.slow
@pytest.mark.parametrize(("to", "file"), [("moodle", "book.xml"), ("qti", "book.zip")])
def test_each_of_the_books_questions_is_exported_or_named(tmp_path, monkeypatch, to, file):
    monkeypatch.setattr("tutor_kit.grading.handout.lms.PATIENCE", 0)
    notes = []
    counts = export(to, tmp_path / file, variants=2, seed=1, warn=notes.append)
    left_out = {found[1] for note in notes if (found := re.match(r"Left out (\S+):", note))}
    assert counts.keys() == BANK.keys()
    assert left_out == {name for name, count in counts.items() if not count}
    assert {"lda-gibbs-steps", "pca-direction", "pca-eigenvalues", "nmf-shapes"} <= left_out
    assert (counts["lda-gibbs"], counts["pca-centring"]) == (2, 1)
    path = tmp_path / file
    items = moodle(path) if to == "moodle" else canvas(path)[0].findall(".//{*}item")
    assert len(items) == sum(counts.values())


def test_variants_differ_and_too_few_are_reported(example, tutor):
    command = "export --to moodle --variants 30 --questions theta-mean --out quiz.xml --bank"
    assert "fewer variants than the 30 asked for: 24" in tutor(command, example)
    assert len({question.findtext("questiontext/text") for question in moodle("quiz.xml")}) == 24


def test_the_export_is_in_the_chosen_language(tutor):
    tutor("export --lang zh --to moodle --questions pca-centring --out quiz.xml")
    assert pose("pca-centring").prompt("zh") in moodle("quiz.xml")[0].findtext("questiontext/text")


@pytest.mark.parametrize(
    ("options", "cause"), [("--variants 0 --out a.zip", "1 to 200"), ("--out a.xml", "end in .zip")]
)
def test_bad_options_write_nothing(tutor, tmp_path, options, cause):
    assert cause in tutor(f"export --to qti {options}", status=1)
    assert not list(tmp_path.iterdir())


def test_the_decimal_places_that_an_author_asks_for_earn_full_marks(own):
    question = own('prompt = "?"\nanswer = "8/11"\ndigits = 2')
    problem = Problem.of(question, question.example)
    for typed in ("0.7", "0.72", "0.73", "0.727", "0.7273"):
        assert credit(Decimal(typed), bands(problem, 0)) == problem.check(typed).score
