"""What a column holds, told from its header."""

import re
import unicodedata
from collections import Counter
from collections.abc import Mapping
from functools import cache
from typing import NamedTuple

from tutor_core.language import LANGUAGES
from tutor_kit.files.naming import bare
from tutor_kit.grading.safe_text import clean
from tutor_kit.quiz import Question
from tutor_kit.quiz.answer_file import is_pasted

# Bare headers, the best first. Canvas's "ID" is its own key, so its SIS columns come before it.
FIELDS = {
    "student_id": "studentid 学号 學號 学生学号 学工号 学号工号 studentnumber studentno "
    "studentidnumber studentcode matricno matricnumber matriculationnumber registrationnumber "
    "rollno rollnumber 学籍号 sisuserid sisid idnumber id号 sisloginid 学生编号 id "
    "username 用户名 email emailaddress 电子邮件 电子邮件地址 電子郵件地址 电子邮箱 email地址 "
    "邮箱 邮箱地址",
    "name": "姓名 学生姓名 學生姓名 studentname fullname name student 学生",
    "first_name": "firstname givenname 名 名字",
    "last_name": "lastname surname familyname 姓 姓氏",
    "section": "班级 班級 班级名称 行政班 行政班级 教学班 所在班级 班别 班 section sectionname "
    "class classname tutorialgroup",
    "time": "savedat submittedat submitted submittedon submissiontime submissiondate submitdate "
    "datesubmitted timesubmitted 提交答卷时间 提交时间 提交時間 交卷时间 结束答题时间 "
    "completiontime completed completedat completedon finished finishedat timestamp 时间戳记 "
    "时间戳 時間戳記 完成时间 完成于 已完成 完成 结束时间 enddate endtime recordeddate 填写时间 "
    "答题时间 提交日期 datetime time 时间 date 日期",
    "attempt": "attempt attemptnumber 尝试次数 提交次数",
    "version": "version 试卷 卷别 版本",
}
RANKS = {
    header: (field, rank)
    for field, headers in FIELDS.items()
    for rank, header in enumerate(headers.split())
}
IGNORE = "ignore"
# What a form puts round a header: "1、您的学号：", "Q2. What is your name? (required)".
PREAMBLE = re.compile(
    r"^(q?\d+)?(请输入|请填写|请选择|whatis|pleaseenter|enter)?(您的|你的|your)?|(必填|required)$"
)
REMARK = re.compile(r"\s*\([^()]*\)\W*$")  # "提交时间（自动）"
MARK = re.compile(r"(.*?)\W*(?:\bmark|得分|给分)", re.I)
# A quiz tool repeats a question's header over its own points: "分数 - …" or "… [Score]".
ECHO = re.compile(r"[^-]{1,20} - (.+)|(.+) \[\w+]", re.S)


class Meaning(NamedTuple):
    """A field, a question's id or ``mark_of`` one; the surer it is, the lower the rank."""

    key: str
    rank: int


def mark_of(question: str) -> str:
    return f"{question} mark"


class Headers:
    """Reads headers, with the help of the instructor's ``mapping``."""

    def __init__(
        self, questions: Mapping[str, Question], mapping: Mapping[str, str] | None = None
    ) -> None:
        self.questions, self.mapping = questions, mapping or {}
        titles = {(bare(q.title(lang)), q.id) for q in questions.values() for lang in LANGUAGES}
        uses = Counter(title for title, _ in titles)
        self._names = {t: q for t, q in titles if t and uses[t] == 1 and t not in RANKS}
        self._names |= {bare(question): question for question in questions}
        self.meaning = cache(self._meaning)

    def key(self, header: str) -> str | None:
        return meaning.key if (meaning := self.meaning(header)) else None

    def _meaning(self, header: str) -> Meaning | None:
        if is_pasted(header):
            return None
        header = unicodedata.normalize("NFKC", clean(header))
        if (whole := bare(header)) in self.mapping:
            return Meaning(self.mapping[whole], -1)
        short = REMARK.sub("", header[:200])
        if (mark := MARK.fullmatch(short)) and (of := self._question(mark[1])):
            return Meaning(mark_of(of.key), of.rank)
        question = self._question(header) or self._question(short)
        if question and question.rank == 0:
            return question
        for spelling in (whole, PREAMBLE.sub("", whole), PREAMBLE.sub("", bare(short))):
            if spelling in RANKS:  # what the form asks beats a column that its tool adds
                return Meaning(RANKS[spelling][0], 2 * RANKS[spelling][1] + (spelling == whole))
        return question

    def _question(self, header: str) -> Meaning | None:
        for spelling in (bare(header), PREAMBLE.sub("", bare(header))):
            if spelling in self._names:
                return Meaning(self._names[spelling], 0)
        lower = header.lower()
        words = {*re.findall("[a-z0-9-]+", lower), *re.findall(r"[\w-]+", lower)}
        # An id that is an ordinary word counts only where little else is said.
        named = [w for w in words if w in self.questions and (not w.isalpha() or len(words) < 5)]
        return Meaning(named[0], 1) if len(named) == 1 else None

    def candidates(self, cells: list[str]) -> dict[str, list[tuple[int, int]]]:
        """Return for each key the ranks and positions of the columns that could hold it."""
        found: dict[str, list[tuple[int, int]]] = {}
        numbered = {"starttime", "开始时间"} & set(map(bare, cells))  # Microsoft Forms' row "ID"
        filled = set(filter(None, cells))
        for column, header in enumerate(cells):
            echo = ECHO.fullmatch(header)
            added = (numbered and bare(header) == "id") or (echo and filled & set(echo.groups()))
            if (meaning := self.meaning(header)) and (meaning.rank < 0 or not added):
                found.setdefault(meaning.key, []).append((meaning.rank, column))
        found.pop(IGNORE, None)
        return found
