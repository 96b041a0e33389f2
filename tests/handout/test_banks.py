"""An instructor's file becomes ordinary questions, or a message that names the fault."""

import json
import re
from fractions import Fraction
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tutor_core.language import set_language
from tutor_core.typeset import formula
from tutor_kit.files import FileError
from tutor_kit.questions.own import bank_from, read_bank
from tutor_kit.questions.own.bank_errors import BankError
from tutor_kit.questions.own.formula_working import sides
from tutor_kit.questions.own.formulas import Formula
from tutor_kit.quiz import Problem

MEAN = r"""
prompt = 'Topic counts are @a and @b, and $\alpha = @alpha$. Find the mean share of topic 1.'
numbers = { a = [4, 5, 8], b = [2, 3], alpha = [1, "1/2"] }
answer = "(a + alpha) / (a + b + 2 * alpha)"
mistakes = [{ answer = "a / (a + b)", message = "Add α to each count." }]
"""
AB = 'prompt = "@a and @b"\nnumbers = { a = [4, 5], b = [2, 3] }\n'
CHOICE = 'prompt = "Which?"\noptions = ["LSA", "LDA", "NMF"]\n'


def example_of(question):
    return Problem.of(question, question.example)


def test_a_calculation_is_marked_and_explained_as_the_books_are(own):
    problem = example_of(own(MEAN))
    assert problem.key_text == "5/8"
    scores = {"5/8": 1, "62.5%": 1, "八分之五": 1, "0.63": 0.5, "0.7": 0}
    assert {text: problem.check(text).score for text in scores} == scores
    verdict = problem.check("0.667")
    assert (verdict.mistake, verdict.link) == ("mistake_1", "")
    assert "Add α to each count." in verdict.message
    working = " ".join(problem.working()[0][1]).replace(" ", "")
    assert r"\frac{4+1}{4+2+2\times1}{}=\frac{5}{8}" in working


def test_every_draw_has_the_key_of_its_own_numbers(own):
    question = own(MEAN)
    draws = [question.draw(seed) for seed in range(80)]
    assert len({json.dumps(numbers) for numbers in draws}) == 12
    for numbers in draws:
        a, b, alpha = map(Fraction, numbers.values())
        assert Problem.of(question, numbers).key_text == str((a + alpha) / (a + b + 2 * alpha))
    with pytest.raises(ValueError, match="a must be"):
        Problem.of(question, {"a": 6, "b": 2, "alpha": 1})


@pytest.mark.parametrize(
    ("numbers", "answer", "key"),
    [
        ("a = -3", "a^2", "9"),
        ("a = -3", "-a^2 + 2 -a", "-4"),
        ('a = "1/2"', "1 / a", "2"),
        ("a = 2, al = 3, alpha = 5", "alpha * al + a", "17"),
        ("n = 2, n1 = 3, n_dk = 4", "n1 * n_dk ** n", "48"),
        ("e = 2, F = 3, x = 5", "1e2 * e + F * x", "215"),
        ("a = 0.1, b = 0.2", "a + b", "3/10"),
        ("a = 1e-3, b = 0.00001", "a / b", "100"),
        ("a = 3, b = 3", "sqrt(a² + b^2)", "3√2"),
        ("a = 4", "a^-1 + 2^-sqrt(a)", "1/2"),
        ('"α" = 3, V = 50000000', "（V × @α）÷ 2", "75000000"),
        ("v = [[3, 1]]", "v / (v1 + v2)", "(3/4, 1/4)"),
        ("v = [[3, 1]], w = [[2, 5]]", "(v + 1) * w * 50%", "(4, 5)"),
        pytest.param("a = 1", "a" + "+a" * 499, "500", id="longest"),
        ("a = 1, b = 2", "a / b, b", "(1/2, 2)"),
    ],
)
def test_names_are_substituted_whole(own, numbers, answer, key):
    problem = example_of(own(f'prompt = "?"\nnumbers = {{ {numbers} }}\nanswer = "{answer}"'))
    assert problem.key_text == key
    assert "<math" in problem.solution_html()


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.lists(st.sampled_from([*"ab12+-*/^(),%√", "sqrt", "0.5"]), max_size=9))
def test_whatever_can_be_worked_out_can_be_typeset(tokens):
    numbers = {"a": -2, "b": "1/4"}
    try:
        found = Formula.of(" ".join(tokens), numbers, "answer")
        values = found.values(numbers)
    except BankError:
        return
    assert all(formula(tex).startswith("<math") for tex in sides(found, numbers, values))


def test_numbers_are_shown_as_written_in_words_and_in_formulas(own):
    question = own(
        "prompt = '有@n1个，@p, @v, $@p + @m^2$, 3@@4, me@example.org'\n"
        "solution = 'Start from $@d$.'\n"
        'numbers = { n1 = 7, p = "1/2", m = -3, d = 0.50, v = [[1, 2]] }\nanswer = 1'
    )
    problem = example_of(question)
    shown = r"有7个，1/2, (1, 2), ${\frac{1}{2}} + {\left(-3\right)}^2$, 3@4, me@example.org"
    assert problem.prompt() == shown
    assert problem.working()[-1][0] == "Start from ${0.50}$."


def test_a_number_never_runs_on_from_the_one_before(own):
    question = own("prompt = '$2@a - @m, @m + @a$'\nnumbers = { a = 3, m = -1 }\nanswer = 1")
    shown = r"$2{\left(3\right)} - {\left(-1\right)}, {-1} + {3}$"
    assert example_of(question).prompt() == shown


@pytest.mark.parametrize(
    ("key", "typed", "in_review"),
    [
        ("0.333", "1/3", True),
        ("-1.10", "-1.0986", True),
        ('["0.33", "2"]', "1/3; 2", True),
        ("25", "25%", True),
        ("0.333", "0.335", False),
        ("0.5", "0.54", False),
        ('"1/3"', "0.3338", False),
        ("25", "26%", False),
    ],
)
def test_an_answer_that_the_author_may_have_meant_goes_to_review(
    tutor, bank_file, key, typed, in_review
):
    Path("answers.tsv").write_text(f"student_id\tq\n1\t{typed}\n", "utf-8")
    bank = bank_file(f'prompt = "?"\nanswer = {key}')
    assert f"Answers to review: {in_review:d}," in tutor("grade answers.tsv --out out --bank", bank)


@pytest.mark.parametrize(
    ("line", "advice"),
    [
        ("```", "backticks"),
        ("answer = True", "small letters"),
        ('prompt = "Find\nthis"', "three quotes"),
        ("numbers = {\n a = [1],\n}", "braces must close"),
        ("numbers = { α = [1] }", "Greek name"),
        ("numbers = { a = [.5] }", "digit before its point"),
    ],
)
def test_a_slip_in_typing_toml_is_named(own, line, advice):
    with pytest.raises(FileError, match=advice):
        own(line)


def test_several_numbers_earn_a_share_each_and_both_languages_are_used(example):
    problem = example_of(read_bank(example).questions["term-frequency"])
    assert problem.check("0.75, 1/4").status == "correct"
    assert [label for label, _ in problem.working("en")] == ["word 1", "word 2"]
    half = problem.check("3/4, 1/3", "zh")
    assert half.score == 0.5 and "第 2 个词" in half.message
    assert "unit vector" in problem.check("0.949, 0.316", "en").message
    assert "一篇文档" in problem.prompt("zh") and "A document" in problem.prompt("en")


def test_one_language_serves_for_both(own):
    assert example_of(own('prompt.zh = "为什么？"')).prompt("en") == "为什么？"


@pytest.mark.parametrize("answer", ["B", "b", "Ｂ", "LDA"])
def test_a_choice_is_named_by_its_letter_or_its_words(own, answer):
    mistakes = 'mistakes = [{ answer = "NMF", message = "No counts." }]'
    problem = example_of(own(f'{CHOICE}answer = "{answer}"\n{mistakes}'))
    assert [problem.check(text).score for text in ("B", "lda", "A")] == [1, 1, 0]
    assert "No counts." in problem.check("C").message
    assert problem.mistake_label(problem.check("A").mistake) == "LSA"


def test_options_lose_letters_of_their_own(own):
    question = own('prompt = "?"\noptions = ["A. LSA", "B、LDA"]\nanswer = "B"')
    assert [option() for option in question.form.options] == ["LSA", "LDA"]


@pytest.mark.parametrize("answer", ["false", '"No"', '"否"', '"错误"'])
def test_yes_or_no(own, answer):
    problem = example_of(own(f'prompt = "Is it?"\nanswer = {answer}'))
    statuses = [problem.check(text).status for text in ("no", "错误", "yes", "正确")]
    assert statuses == ["correct", "correct", "wrong", "wrong"]


def test_an_author_adds_ways_to_say_yes_and_no(own):
    problem = example_of(own('prompt = "Can it?"\nanswer = true\nechoes.yes = ["It varies"]'))
    assert [problem.check(text).status for text in ("it varies.", "it stays")] == [
        "correct",
        "unreadable",
    ]


def test_options_keep_their_order_unless_the_author_says_otherwise(own):
    assert not own(CHOICE + 'answer = "A"').shuffle
    assert own(CHOICE + 'answer = "A"\nshuffle = true').shuffle


def test_an_author_states_the_decimal_places(own):
    problem = example_of(own('prompt = "?"\nanswer = "12/13"\ndigits = 2'))
    scores = {"0.92": 1, "0.923": 1, "12/13": 1, "0.93": 0}
    assert {text: problem.check(text).score for text in scores} == scores
    mistakes = 'mistakes = [{ answer = "1/90", message = "m" }]'
    with pytest.raises(FileError, match="so close"):
        own(f'prompt = "?"\nanswer = "1/70"\ndigits = 2\n{mistakes}')


def test_students_never_see_the_id_of_a_question_with_no_title(bank_file, tutor, tmp_path):
    bank = bank_file('[[question]]\nid = "lda-is-generative"\nprompt = "Is it?"\nanswer = true')
    (tmp_path / "roster.csv").write_text("student_id\n1\n")
    tutor("assign roster.csv --out hw --bank", bank)
    (tmp_path / "in.csv").write_text("student_id,lda-is-generative\n1,no\n")
    tutor("grade in.csv --assignment hw --out results")
    for page in ("hw/sheets/1.html", "results/feedback/1.html", "results/report.html"):
        shown = re.sub(r"(?s)<script.*?</script>|<[^>]*>", "", Path(page).read_text("utf-8"))
        assert ("lda-is-generative" in shown) == ("report" in page)


def test_an_open_question_waits_for_the_instructor(own):
    problem = example_of(own('prompt = "Why?"\nsolution = "Because."'))
    verdict = problem.check("It spreads.\nA lot.")
    assert (verdict.status, verdict.score, problem.key_text) == ("open", 0, "")
    assert verdict.doubt and "Because." in problem.solution_html()


def test_an_authors_text_stays_text(own):
    tag = "<img src=x onerror=alert(1)>{{ 7*7 }}"
    text = rf"'{tag} $\text{{<img>}}$ \$5, \(50%\)'"
    problem = example_of(
        own(f"prompt = {text}\nhint = {text}\nsolution = {text}\noptions = [{text}, 2]\nanswer = 2")
    )
    for html in (problem.prompt_html(), problem.hint_html(), problem.solution_html()):
        assert "<img" not in html and "&lt;img src=x" in html and "{{ 7*7 }}" in html
        assert "＄5" in html and ">%<" in html


FAULTS = [
    (AB + 'answer = "a / (b"', "answer cannot be worked out"),
    (AB + 'answer = "a / bb"', "unknown name “bb”. Did you mean b?"),
    (AB + 'answer = "(a, b) * (a, b, a)"', "different lengths"),
    (AB + 'answer = "log(a)"', "unknown function “log”"),
    (AB + 'answer = "2a"', "between “2” and “a”"),
    (AB + r"answer = '\frac{a}{b}'", "is not TeX"),
    (AB + "answer = \"__import__('os').getcwd()\"", "has the sign “_”"),
    (AB + 'answer = "9^9^9"', "no root but a square root"),
    (AB + 'answer = "a / 1,000"', "“1,000”, which may be one number or two"),
    ('prompt = "Which?"\nanswer = "LDA"', "A choice needs options"),
    (AB + f'answer = "{"(" * 400}a{")" * 400}"', "nested too deeply"),
    (AB + f'answer = "{"a+" * 600}a"', "limit of 1,000"),
    (AB + 'answer = "a / (b - 2)"', "divides by zero. This is with the first value"),
    (AB + 'answer = "a"\nmistakes = [{ answer = "2 * b", message = "m" }]', "equal to the key"),
    (AB + 'answer = "1/a"\nmistakes = [{ answer = "0.251", message = "m" }]', "so close"),
    (AB + 'answer = "a"\nmistakes = [{ answer = "a, b", message = "m" }]', "1, not 2"),
    (AB + 'answer = "a"\nmistakes = [{ answer = "b" }]', "needs the key “message”"),
    (AB + 'answer = "a"\nmistakes = [{ answer = "b", mesage = "m" }]', "Did you mean message?"),
    (AB + 'anwser = "a"', "Did you mean answer?"),
    (AB + "title = '$x$'", "title is plain text"),
    (AB + "points = 2", "--questions"),
    (AB + 'hint = "Use @a"', "cannot show @a"),
    (AB + 'answer = "a, b"\nlabels = ["x"]', "labels must be a list"),
    ('prompt = "@c"\nnumbers = { a = 1 }', "@c, which is not among the numbers"),
    ('prompt = "?"\nnumbers = { a = [1, 2] }\nanswer = "a"', "does not show it"),
    ('prompt = "?"\nnumbers = { a = [] }', "a must be a list"),
    ('prompt = "?"\nnumbers = { a = ["1/0"] }', "“1/0”, a value of a"),
    ('prompt = "?"\nnumbers = { a = [inf] }', "“inf”"),
    ('prompt = "?"\nnumbers = { a = [1, [1, 2]] }', "vectors of one length"),
    ('prompt = "?"\nnumbers = { a = [[1, 2]], a1 = 3 }', "a1 names both"),
    ('prompt = "?"\nnumbers = [1]', "numbers must be a table"),
    ("prompt = '$\\alhpa$'", "cannot be typeset"),
    ("prompt = 'It costs $5'", "not closed"),
    ('prompt.fr = "Pourquoi ?"', "“fr” has no meaning"),
    ('prompt = ""', "must be some text"),
    (f'prompt = "{"x" * 5001}"', "limit of 5,000"),
    ('title = "No prompt"', "needs the key “prompt”"),
    (CHOICE, "options but no answer"),
    (CHOICE + 'answer = "A"\nshuffle = "no"', "shuffle must be true or false"),
    (CHOICE + 'answer = "A"\ndigits = 2', "digits is only for an answer made of numbers"),
    (AB + 'answer = "a"\nshuffle = true', "shuffle is only for a question with options"),
    (AB + 'answer = "a"\ndigits = 2.5', "number of decimal places"),
    (CHOICE + 'answer = "D"', "from A to C"),
    (CHOICE + 'answer = "A"\nmistakes = [{ answer = "LSA", message = "m" }]', "equal to the key"),
    ('prompt = "?"\noptions = ["B", "C"]\nanswer = "B"', "letter of one option and the words"),
    ('prompt = "?"\noptions = ["x", "x"]\nanswer = "B"', "two options are the same"),
    (r'prompt = "Find $\theta$."', "single quotes"),
    (r'prompt = "Find $\alpha$."', "single quotes"),
    (r'prompt = "Find $\nu$."', "single quotes"),
    ('prompt = """Find\n$\\frac{1}{2}$."""', "single quotes"),
    ("prompt = “Why?”", "curly quotes"),
    ('prompt = "Why?”', "curly quotes"),
    ('options = ["a"，"b"]', "half-width"),
    ('prompt =\u00a0"Why?"', "non-breaking space"),
    ("prompt = 'The topic's share'", "apostrophe"),
    ("numbers = { a = [1/2] }", "need quotes"),
    ('prompt = "One"\nprompt = "Two"', "begins with [[question]]"),
]


@pytest.mark.parametrize(("text", "cause"), FAULTS, ids=[cause for _, cause in FAULTS])
def test_a_fault_is_named_with_its_question(bank_file, text, cause):
    with pytest.raises(FileError) as raised:
        read_bank(bank_file(text))
    message = str(raised.value)
    assert cause in message
    assert "Question 1 (q)" in message or "in the question q" in message
    set_language("zh")
    with pytest.raises(FileError, match=r"第 \d+ [题行]"):
        read_bank(bank_file(text))


def test_ids_that_clash_are_all_named_at_once(bank_file):
    ids = ["my-q", "My_Q", "svd-energy", "total", "late", "two words", "q-mark"]
    with pytest.raises(FileError) as raised:
        read_bank(bank_file("".join(f'[[question]]\nid = "{i}"\nprompt = "?"\n' for i in ids)))
    for fault in ("(My_Q): an earlier", "(svd-energy): one of", "(total): this", "words): id must"):
        assert fault in str(raised.value)
    assert "(q-mark): an id with this ending" in str(raised.value)
    assert "(late): this" in str(raised.value)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('[question]\nid = "q"\nprompt = "?"', "double brackets"),
        ('titel = "x"\n[[question]]\nid = "q"\nprompt = "?"', "“titel”"),
        ('[[question]]\nid = "q"\nprompt = "?"\n' * 501, "limit of 500"),
        ("#" * 2**20, "limit of 1 MB"),
        ("hint = " + "[" * 5000, "too deeply"),
    ],
    ids=range(5),
)
def test_a_file_past_the_limits_or_of_another_shape_is_refused(bank_file, text, cause):
    with pytest.raises(FileError, match=cause):
        read_bank(bank_file(text))


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "gb18030"])
def test_notepads_encodings(bank_file, example, encoding):
    saved = bank_file(example.read_text("utf-8").replace("\n", "\r\n"), encoding)
    assert read_bank(saved).data == read_bank(example).data


def test_backslashes_that_toml_reads_as_meant_are_kept(own):
    question = own(r'prompt = "“One” $\\theta$\nthen \"two\" \u03b1"  # not "\theta"')
    assert question.prompt() == '“One” $\\theta$\nthen "two" α'


UNFAIR = """prompt = "@a and @b"
numbers = { a = [5, 3, 2], b = [1, 2, 3] }
answer = "a / (a - b)"
mistakes = [{ answer = "b", message = "m" }, { answer = "a", message = "n" }]
"""


def test_unfair_draws_are_reported_and_never_dealt(own, bank_file, tutor):
    question = own(UNFAIR)
    dealt = {tuple(question.draw(seed).values()) for seed in range(100)}
    assert dealt == {(5, 1), (5, 2), (5, 3), (3, 1), (2, 3)}
    printed = tutor("questions --bank", bank_file(UNFAIR))
    assert "q: answer cannot be worked out. It divides by zero. This happens in 2 of 9" in printed
    assert "q: mistakes[2].answer, a mistake, is equal to the key" in printed
    assert "such as a = 3, b = 2" in printed


@pytest.mark.parametrize("size", [2, 7, 100], ids=["one fair", "every draw", "a sample"])
def test_a_question_with_too_few_fair_draws_is_not_set_but_is_still_graded(
    bank_file, tutor, tmp_path, size
):
    values = list(range(1, size + 1))
    bank = bank_file(
        f'prompt = "@a @b @c"\nnumbers = {{ a = {values}, b = {values}, c = {values} }}\n'
        'answer = "1 + sqrt(1 - a * b * c)"'
    )
    (tmp_path / "roster.csv").write_text("student_id\n1\n")
    printed = tutor("assign roster.csv --out hw --bank", bank, status=1)
    assert "too few to deal" in printed and "answer cannot be worked out" in printed
    assert example_of(bank_from(read_bank(bank, to_draw=False).data).questions["q"]).key_text == "1"
    (tmp_path / "in.csv").write_text("student_id,q\n1,1\n")
    tutor("grade in.csv --out results --bank", bank)


def test_near_counts_are_fair_and_are_told_apart(own):
    question = own(
        'prompt = "@K, @V"\nnumbers = { K = 10, V = 5000 }\nanswer = "K * (V - 1)"\n'
        'mistakes = [{ answer = "K * V", message = "Rows sum to 1." }]'
    )
    assert example_of(question).check("50000").mistake == "mistake_1"


def test_a_vast_number_of_draws_is_sampled(own, monkeypatch):
    monkeypatch.setattr("tutor_kit.questions.own.own_question.MAX_SURVEYED", 20)
    lists = ", ".join(f"{name} = {list(range(1, 101))}" for name in "abcdef")
    question = own(f'prompt = "@a @f"\nnumbers = {{ {lists} }}\nanswer = "a / f"')
    (note,) = question.survey()
    assert "1,000,000,000,000 draws, of which a sample of 20" in note


def test_stored_questions_are_the_same_questions(example):
    bank = read_bank(example)
    assert bank_from(json.loads(json.dumps(bank.data))).questions == bank.questions
    for damaged in ({}, [1], [{"id": "q"}]):
        with pytest.raises(FileError):
            bank_from(damaged)


def test_the_example_bank_has_no_unfair_draw_and_a_preview(example, tutor, tmp_path):
    printed = tutor("questions --out new/preview.html --bank", example)
    assert "theta-mean" in printed and "svd-energy" in printed and "Note" not in printed
    page = (tmp_path / "new/preview.html").read_text("utf-8")
    for shown in ("Answer: 5/8", "2/3", "Add α to each count.", "spread about the mean"):
        assert shown in page


def test_a_preview_cannot_replace_the_bank(bank_file, tutor):
    path = bank_file(MEAN)
    assert "ends in .html" in tutor("questions --bank", path, "--out", path, status=1)
    assert read_bank(path).questions


def test_homework_is_graded_and_explained_after_the_bank_is_lost(bank_file, tutor, tmp_path):
    bank = bank_file(MEAN.replace('"Add α to each count."', r"'Add $\alpha$ <b>.'"))
    (tmp_path / "roster.csv").write_text("student_id\n1\n")
    tutor("assign roster.csv --out hw --bank", bank)
    bank.unlink()
    drawn = json.loads((tmp_path / "hw/assignment.json").read_bytes())["numbers"]["1"]["q"]
    (tmp_path / "in.csv").write_text("student_id,q\n1,{a}/({a}+{b})\n".format(**drawn))
    tutor("grade in.csv --assignment hw --out results")
    feedback = (tmp_path / "results/feedback/1.html").read_text("utf-8")
    assert 'Add <span class="math"><math><mi>α</mi></math></span> &lt;b&gt;.' in feedback
