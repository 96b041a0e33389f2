import csv
import io
import json

import pytest
from openpyxl import Workbook

from tutor_core import language
from tutor_kit.corpus import count_words, read_documents, read_texts, reading

TEXTS = {"007": "小猫喜欢吃鱼，也喜欢睡觉。", "7": 'Dogs, "good" dogs;\nall of them', "x": "None"}
ROWS = [[name, "a reader", text] for name, text in TEXTS.items()]


@pytest.fixture(autouse=True)
def english(monkeypatch):
    monkeypatch.setattr(language, "_current", "en")


@pytest.fixture
def read(tmp_path):
    def write_and_read(name, content, encoding="utf-8", **options):
        (tmp_path / name).write_bytes(content.encode(encoding))
        return read_texts(tmp_path / name, **options)

    return write_and_read


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "gb18030"])
@pytest.mark.parametrize("separator", ",;\t")
@pytest.mark.parametrize(
    "top",
    [
        [["id", "author", "text"]],
        [["Reviews"], [], ["Exported", "today"], [" ID ", "Author", "Review Text"], ["", "", ""]],
        [["编号", "作者", "评论内容"]],
    ],
)
def test_tables_as_people_save_them(read, encoding, separator, top):
    file = io.StringIO()
    csv.writer(file, delimiter=separator).writerows(top + ROWS)
    assert list(read("T.CSV", file.getvalue(), encoding).items()) == list(TEXTS.items())


def test_a_workbook_with_a_cover_sheet(tmp_path):
    book = Workbook()
    book.active.append(["Read me first"])
    sheet = book.create_sheet()
    for row in [["A title"], [], ["id", "author", "text"], *ROWS]:
        sheet.append(row)
    book.save(tmp_path / "t.xlsx")
    assert read_texts(tmp_path / "t.xlsx") == TEXTS


@pytest.mark.parametrize(
    ("name", "content", "options"),
    [
        ("t.txt", "\r\ncats, dogs\r\n\r\n  fish \r\n", {}),
        ("t.csv", 'text\n"cats, dogs"\nfish\n', {}),
        ("t.csv", "text\ncats, dogs\nfish\n", {}),
        ("t.csv", '```csv\nn,text\n1,"cats, dogs"\n2,fish\n```\n', {}),
        ("t.csv", "Speech\ncats, dogs\nfish\n", {"column": "speech"}),
        ("t.csv", 'Reviews\nyear,speech\n1790,"cats, dogs"\n1791,fish\n', {}),
        ("t.csv", 'kind,words\nreview,"cats, dogs"\nreview,fish\n', {"column": "words"}),
        ("t.csv", 'text,score\n"cats, dogs"\ntext,score\nfish\n', {}),
        ("t.txt", "n\tsaid\n1\tcats, dogs\n2\tfish", {"column": "said", "id_column": "N"}),
        ("t.jsonl", '{"Text": "cats, dogs", "n": [1]}\n\n{"Text": "fish"}\n', {}),
        ("t.jsonl", '"cats, dogs"\n"fish"', {}),
        ("t.json", json.dumps([{"id": 1, "a": "cats, dogs"}, {"a": "fish"}], indent=1), {}),
        ("t.csv", ',0\n0,"cats, dogs"\n1,fish\n', {}),
        ("t.csv", 'Unnamed: 0,0\n0,"cats, dogs"\n1,fish\n', {"column": 2}),
        ("t.csv", '0\n"cats, dogs"\nfish\n', {}),
        ("t.csv", 'n,said\n5,"cats, dogs"\n6,fish\n', {"column": 2}),
        ("t.csv", 'who,Why?\nx,"cats, dogs"\ny,fish\n', {"column": "2"}),
        ("t.csv", "新闻内容\ncats, dogs\nfish\n合计\n", {}),
        ("t.csv", 'text,likes\n"cats, dogs",3\nfish,4\nTotal:,7\nAverage,3.5\n', {}),
        ("t.csv", '序号,内容,点赞\n1,"cats, dogs",3\n2,fish,4\n合计,,7\n', {}),
        ("t.csv", "您的建议\ncats, dogs\nfish\n", {}),
        ("t.csv", "What would you keep?\ncats, dogs\nfish\n", {}),
        ("t.txt", "PT\tID\tAB\nJ\tPET CARE; DOG FOOD\tcats, dogs\t\nJ\t\tfish\t\n", {}),
        ("t.csv", f'Abstract,References\n"cats, dogs",{"Lee K; " * 20}\nfish,\n', {}),
        ("t.csv", 'n,Why?\n,Open-Ended Response\n5,"cats, dogs"\n6,fish\n', {}),
        (
            "t.csv",
            "StartDate,EndDate,Q1\nStart Date,End Date,Why?\n"
            '"{""ImportId"":""a""}","{""ImportId"":""b""}","{""ImportId"":""c""}"\n'
            '2026-03-05,2026-03-05,"cats, dogs"\n2026-03-06,2026-03-06,fish\n',
            {},
        ),
        ("t.csv", '序号,内容\n1,"cats, dogs"\n2,fish\n共 2 条\n', {}),
    ],
)
def test_the_same_two_texts(read, name, content, options):
    assert read(name, content, **options) == {"1": "cats, dogs", "2": "fish"}


LONG = "国家统计局今天发布数据，全年粮食产量再创新高，农民收入稳步增长。"


def test_a_cover_sheet_is_passed_over_though_no_column_has_a_usual_name(tmp_path):
    book = Workbook()
    book.active.append(["Read me"])
    sheet = book.create_sheet()
    for row in [["n", "said"], [1, LONG]]:
        sheet.append(row)
    book.save(tmp_path / "t.xlsx")
    assert read_texts(tmp_path / "t.xlsx") == {"1": LONG}


@pytest.mark.parametrize(
    ("header", "row", "chosen"),
    [
        ("编号,标题,摘要,新闻内容", f"1,粮食丰收,产量创新高,{LONG}", "新闻内容"),
        ("微博id,用户,微博正文,转发,评论,点赞", f"48,小明,{LONG},3,5,8", "微博正文"),
        ("title,link,story,comments", f"Harvest,https://example.com/{'x' * 99},{LONG},3", "story"),
    ],
)
def test_the_chosen_column_is_shown(read, capsys, header, row, chosen):
    assert list(read("t.csv", f"{header}\n{row}\n").values()) == [LONG]
    assert f"“{chosen}”, beginning “{LONG}”" in capsys.readouterr().out


def test_a_usual_name_does_not_win_over_a_much_longer_column(read):
    with pytest.raises(ValueError, match=r"'摘要', '详情'. They begin 1: 丰收 . 2: 国家统计局"):
        read("t.csv", f"摘要,详情\n丰收,{LONG}\n")


@pytest.mark.parametrize(
    ("name", "top", "row"),
    [
        ("t.csv", "text\n", "{}"),
        ("t.csv", "A title\n\ntext,n\n", "{},0"),
        ("t.txt", "", "{}"),
        ("t.jsonl", "", '"{}"'),
    ],
)
def test_ids_are_the_rows_own_numbers(read, name, top, row):
    rows = ["" if n == 10 else row.format(f"row {n}") for n in range(1, 301)]
    assert read(name, top + "\n".join(rows)) == {
        str(n): f"row {n}" for n in range(1, 301) if n != 10
    }


@pytest.mark.parametrize(
    ("content", "column", "texts"),
    [
        ("7,cats\n8,fish\n", 2, ["cats", "fish"]),
        (f"doc1\t{LONG}\ndoc2\t{LONG}！\n", None, [LONG, LONG + "！"]),
        ("a,cats,x\nb,fish,y\n", "2", ["cats", "fish"]),
        (f"丰收\t{LONG}\t农业\n增收\t{LONG}！\t农业\n", None, [LONG, LONG + "！"]),
    ],
)
def test_a_table_with_no_header_keeps_its_first_row(read, content, column, texts):
    with pytest.warns(UserWarning, match="no header"):
        assert read("t.csv", content, column=column) == dict(zip("12", texts, strict=True))


@pytest.mark.parametrize(
    ("rows", "texts"),
    [
        ('1\t"Good start\n2\tfine\n3\tbad end"', ['"Good start', "fine", 'bad end"']),
        ('1\t"Good" start', ['"Good" start']),
        ('1\t"Two\nlines, ""quoted"""', ['Two\nlines, "quoted"']),
    ],
)
def test_quotation_marks_in_a_tsv(read, rows, texts):
    assert list(read("t.tsv", f"id\ttext\n{rows}\n").values()) == texts


@pytest.mark.parametrize(
    "content",
    ['{"text": ["cat", "New York"]}', '[["cat", "New York"]]', '["cat"]\n["New York"]\n'],
)
def test_json_may_hold_words_already_cut(read, content):
    assert count_words(read("t.jsonl", content))[1] == ["New York", "cat"]


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("我們喜歡主題模型與統計。", "big5"),
        ("The nation’s wealth grew.", "cp1252"),
        ("Тематические модели находят темы.", "cp1251"),
    ],
)
def test_older_encodings(read, text, encoding):
    assert read("t.txt", text, encoding) == {"1": text}


@pytest.mark.parametrize("name", ["t.txt", "t.csv"])
def test_a_stray_byte_is_named_and_an_encoding_settles_it(tmp_path, name):
    (tmp_path / name).write_bytes(f"text\n{LONG}".encode() + b"\xff")
    with pytest.raises(ValueError, match=rf"{name}.*encoding"):
        read_texts(tmp_path / name)
    assert LONG + "\ufffd" in read_texts(tmp_path / name, encoding="utf-8").values()


def test_what_was_kept_and_left_out_is_recorded(tmp_path):
    (tmp_path / "t.csv").write_text("Survey\nid,year,text\na,2020,cats\n\nb,2021,fish\nTotal,2\n")
    found = read_documents(tmp_path / "t.csv")
    assert found.other_columns() == [("year", ["2020", "2021"])]
    assert found.skipped == {"title": 1, "blank": 1, "total": 1}


def test_a_later_header_may_have_other_columns(tmp_path):
    rows = "题名,期刊,Summary-摘要\n甲,学报,小猫吃鱼\n题名,Summary-摘要,学位\n乙,小狗看家,硕士\n"
    (tmp_path / "t.csv").write_text(rows, "utf-8")
    found = read_documents(tmp_path / "t.csv")
    assert found.texts == {"1": "小猫吃鱼", "2": "小狗看家"}
    assert found.other_columns()[1:] == [("期刊", ["学报", ""]), ("学位", ["", "硕士"])]


def test_a_survey_column_goes_by_its_question(tmp_path):
    rows = "StartDate,EndDate,Q1,Q2\nStart Date,End Date,What would you keep?,Your year\n"
    (tmp_path / "t.csv").write_text(rows + "2026-03-05,2026-03-05,the cats,first\n")
    for column in ("Q1", "what would you keep?"):
        found = read_documents(tmp_path / "t.csv", column)
        assert found.describe() == "Texts: 1 from “What would you keep?”, beginning “the cats”"


def test_one_column_with_no_known_header_loses_nothing(read):
    with pytest.warns(UserWarning, match="first row, 'cats', is read as a document"):
        assert read("t.csv", "cats\nfish\n") == {"1": "cats", "2": "fish"}


def test_repeated_ids_and_empty_texts_are_kept(read):
    found = read("t.csv", "id,text\na,one\na,two\nb,\n,four\na,five\n")
    assert found == {"a": "one", "a (2)": "two", "b": "", "4": "four", "a (3)": "five"}


def test_json_keeps_long_ids_and_odd_characters(read):
    found = read("t.jsonl", '{"id": 2026000000000001234, "text": "a\u2028b \\ud83d"}')
    assert found == {"2026000000000001234": "a\u2028b ?"}


@pytest.mark.parametrize(
    ("header", "chosen"),
    [
        ("Authors,Title,References", "Title"),
        ("AU,TI,CR", "TI"),
        ("Title,Abstract,Funding Text", "Abstract"),
        ("Title,Abstract,Affiliations", "Abstract"),
        ("id,text,references", "text"),
        ("authors,abstract,paper_text", "paper_text"),
        ("关键词,摘要,新闻正文", "新闻正文"),
    ],
)
def test_a_full_text_comes_before_an_abstract_and_credits_never_do(tmp_path, header, chosen):
    row = f"Lee,Cats sleep for much of the day in warm places.,{'Lee K. On cats; ' * 20}\n"
    (tmp_path / "t.csv").write_text(f"{header}\n{row * 3}", "utf-8")
    found = read_documents(tmp_path / "t.csv")
    assert [found.header[column] for column in found.columns] == [chosen]


@pytest.mark.filterwarnings("ignore:1 file")
@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("references.bib", "@article{a,\ntitle = {Cats},\nabstract = {They sleep.}\n}\n"),
        ("cited.md", "As shown in\n```\n@article{a,\ntitle = {Cats}\n}\n```\n"),
        ("method.txt", "Title, abstract, and keywords were screened."),
        ("paper.txt", "Abstract: Cats sleep.\nThey do.\nAbstract: 猫睡觉。\nAll day.\n"),
    ],
)
def test_one_file_like_an_export_leaves_a_folder_of_texts_as_it_is(tmp_path, name, content):
    notes = {f"{number}.md": f"Note number {number}" for number in range(3)}
    for each, text in (notes | {name: content}).items():
        (tmp_path / each).write_text(text, "utf-8")
    own = {} if name.endswith(".bib") else {name: content.strip()}
    assert read_texts(tmp_path) == notes | own


def test_a_folder(tmp_path):
    names = ["2.txt", "10.TXT", "a.md", "a.txt", "b/中文.txt"]
    (tmp_path / "b").mkdir()
    for name in [*names, ".hidden.txt", "~$lock.txt", "notes.docx"]:
        (tmp_path / name).write_bytes(f"这是文件的第一行\r\n{name}".encode("gb18030"))
    with pytest.warns(UserWarning, match=r"1 file.*notes\.docx"):
        found = read_texts(str(tmp_path))
    assert list(found.items()) == [(name, f"这是文件的第一行\n{name}") for name in names]


@pytest.mark.parametrize(
    ("name", "content", "options", "message"),
    [
        ("t.csv", "title,story\na,b\nc,d\n", {}, "cannot tell.*'title', 'story'"),
        ("t.csv", "text,comment\na,b\n", {}, "cannot tell"),
        ("t.csv", "kind,words\nreview,cats\nreview,fish\n", {}, "cannot tell.*'kind'"),
        ("t.csv", "id,text\n1,b\n", {"column": "body"}, "no column 'body'.*'id', 'text'"),
        ("t.csv", "id,text\n1,b\n", {"id_column": "key"}, "no column 'key'"),
        ("t.csv", "id,text\n1,b\n", {"column": 3}, "no column 3"),
        ("t.csv", "a,a\nb,c\n", {"column": "a"}, "several columns called 'a'"),
        ("t.csv", "author,text\nx,\n", {}, "cannot tell"),
        ("t.csv", "id,text\nx,\n", {}, "holds no text"),
        ("t.csv", "1,cats\n2,fish\n", {}, "no header"),
        ("t.csv", "id,text\n1,fish\n2,cats, dogs\n", {}, "row 3: there are more cells"),
        ("t.csv", "id,text\n", {}, "holds no text"),
        ("t.csv", "", {}, "holds no text"),
        ("t.txt", " \n", {}, "holds no text"),
        ("t.jsonl", '{"text": "a"}\n{"text": \n', {}, "line 2: this is not a JSON record"),
        ("t.jsonl", "null", {}, "line 1"),
        pytest.param("t.jsonl", "[" * 100_000, {}, "line 1", id="deep"),
        ("t.pdf", "%PDF", {}, "Save it as one of these"),
    ],
)
def test_refusals_name_the_cause(read, name, content, options, message):
    with pytest.raises(ValueError, match=message):
        read(name, content, **options)


def test_missing_empty_and_large(tmp_path, read, monkeypatch):
    with pytest.raises(ValueError, match="no such file"):
        read_texts(tmp_path / "typo.cvs")
    with pytest.raises(ValueError, match=r"no \.txt or \.md file"):
        read_texts(tmp_path)
    monkeypatch.setattr(reading, "MAX_BYTES", 10)
    for attempt in (lambda: read("t.txt", "cats and dogs"), lambda: read_texts(tmp_path)):
        with pytest.raises(ValueError, match="larger than the limit"):
            attempt()
