"""What the instructor should hear of once every answer is marked."""

from collections import Counter
from collections.abc import Mapping, Sequence
from statistics import mode

from tutor_core.language import listed, say
from tutor_kit.grading.notes import Notes
from tutor_kit.grading.safe_text import number
from tutor_kit.grading.scoring.answer_marking import Rules
from tutor_kit.grading.scoring.corrections import changes
from tutor_kit.grading.scoring.results import Answer, Result
from tutor_kit.quiz import Question

FEW = 2  # so many students may agree on a wrong answer by chance


def note_findings(results: list[Result], rules: Rules, notes: Notes) -> None:
    """Note keys that may be wrong or were corrected, late work, and work handed in twice."""
    questions = rules.selection.questions()
    answers = dict(zip(questions, zip(*(r.answers for r in results), strict=True), strict=True))
    for question in questions.values():
        if doubt := _doubt_key(question, answers[question.id]):
            notes.headline(doubt)
    if rules.uncorrected:
        _note_corrections(results, answers, rules, notes)
    if rules.deadline:
        _note_lateness(results, rules, notes)
    for result in results:
        if result.set_aside:
            _note_resubmission(result, rules, notes)


def _note_corrections(
    results: list[Result], answers: Mapping[str, Sequence[Answer]], rules: Rules, notes: Notes
) -> None:
    for name, what in changes(rules.uncorrected, rules.selection.bank):
        moved = [
            f"{result.student_id} ({number(answer.uncorrected)} → {number(answer.score)})"
            for result, answer in zip(results, answers.get(name, ()), strict=False)
            if answer.uncorrected is not None and answer.uncorrected != answer.score
            if not answer.marked
        ]
        key = "grading.corrected.moved" if moved else "grading.corrected.same"
        notes.alert(say(key, question=name, what=what, count=len(moved), who=listed(moved, 10)))


def _note_lateness(results: list[Result], rules: Rules, notes: Notes) -> None:
    notes.readings.append(say("grading.deadline.read", deadline=rules.deadline))
    handed_in = [result for result in results if result.source and result.present]
    for key, state in (("late", True), ("unknown", None)):
        if found := [result.student_id for result in handed_in if result.late is state]:
            notes.alert(say(f"grading.deadline.{key}", count=len(found), who=listed(found, 40)))


def _note_resubmission(result: Result, rules: Rules, notes: Notes) -> None:
    others = listed((source for source, _, _ in result.set_aside), 40)
    facts = {"id": result.student_id, "source": result.source, "others": others}
    if result.in_order:
        rule = "on_time" if rules.deadline else rules.keep
        notes.warn(say(f"grading.student.twice.{rule}", **facts))
    else:
        notes.alert(say("grading.student.twice.unknown", **facts))


def _doubt_key(question: Question, answers: Sequence[Answer]) -> str:
    """Speak up if most students agree on one other answer, among those who had the same key.

    Students with their own numbers can seldom agree, so it is enough that none of them is right.
    """
    read = [a for a in answers if (a.canonical or a.status == "correct") and not a.marked]
    wrong, options = [answer for answer in read if answer.canonical], question.form.options
    sizes = Counter("" if options else answer.key for answer in read)
    counts = Counter(("" if options else answer.key, answer.canonical) for answer in wrong)
    commonest = {key: count for (key, _), count in reversed(counts.most_common())}
    agreeing = sum(count for count in commonest.values() if count > 1)
    compared = sum(size for size in sizes.values() if size > 1)
    facts = {"question": question.id, "count": agreeing, "total": len(read)}
    if agreeing > max(FEW, compared / 2) and 2 * len(wrong) > len(read):
        key, canonical = counts.most_common(1)[0][0]
        if options:
            key = options[int(str(question.key_for(question.example).values[0]))]()
        else:
            canonical = mode(
                answer.text
                for answer in wrong
                if (answer.key, answer.canonical) == (key, canonical)
            )
        kind = "agreed" if len(sizes) == 1 else "agreed_varied"
        return say(f"grading.key.{kind}", answer=canonical, key=key, **facts)
    return say("grading.key.nobody", **facts) if len(sizes) > FEW and wrong == read else ""
