"""Reading text and tables."""

import csv
import io
from datetime import datetime
from zipfile import ZipFile

import openpyxl
import pytest
import xlsxwriter
import xlwt
from hypothesis import given, settings
from hypothesis import strategies as st

from tutor_kit.files import FileError, Row, decode, read_table, read_text, sheets


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "gb18030"])
@pytest.mark.parametrize("text", ["", "小猫吃鱼", "学号,姓名\n00731,张三\n", "！！！。。。"])
def test_decode(text, encoding):
    assert decode(text.replace("\n", "\r\n").encode(encoding), "t")[0] == text


ENGLISH = "The roads were mended in the spring, and the bridges in the autumn.\n" * 300
SPANISH_CLASS = "\n".join(
    f"{given} {family}"
    for given in ("Ramón", "María", "Tomás", "Carmen", "Javier")
    for family in ("Meléndez", "Ocaña", "Márquez", "Roldán", "Soler", "García")
)


@pytest.mark.parametrize("above", ["", ENGLISH], ids=["alone", "below English"])
@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("The nation’s “wealth” grew.", "cp1252"),
        ("The museum’s shop opens at nine.", "cp1252"),
        ("Tickets cost £5 at the door.", "cp1252"),
        ("The staff were kind – and the rooms were clean.", "cp1252"),
        (SPANISH_CLASS, "cp1252"),
        ("1,Søren Åberg\n2,François\n3,João", "cp1252"),
        ("Иван Петров", "cp1251"),
        ("1,张三\n2,李娜", "gb18030"),
        ("1,陳大文", "big5hkscs"),
        ("José,(1,1)/√2", "utf-8"),
        ("José", "utf-16"),
        ("a", "utf-8"),
        ("1,Iñigo Muñoz\n2,Zoë O’Brien", "cp1252"),
        ("Тематические модели находят темы", "koi8-r"),
        ("Καλημέρα κόσμε, τι κάνεις", "cp1253"),
        ("Łukasz Żółć, Paweł", "cp1250"),
        ("日本語の文章です。", "cp932"),
        ("한국어 문장입니다", "cp949"),
    ],
)
def test_the_encoding_is_told(above, text, encoding):
    assert decode((above + text).encode(encoding), "t") == (above + text, encoding)


@pytest.mark.parametrize(("text", "encoding"), [("2×3 ½", "cp1252"), ("1,蕭正雄", "big5")])
def test_an_unsure_encoding_is_refused_until_it_is_stated(text, encoding):
    with pytest.raises(FileError, match=r"t is not text, or its encoding.*--encoding"):
        decode(text.encode(encoding), "t")
    assert decode(text.encode(encoding), "t", encoding) == (text, encoding)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_stated_encoding_yields_to_one_that_shows(encoding):
    assert decode("学号,姓名".encode(encoding), "t", "big5") == ("学号,姓名", encoding)


@pytest.mark.parametrize(
    ("data", "rows"),
    [
        (b"", []),
        (b"text\nplain words\n", [(1, ["text"]), (2, ["plain words"])]),
        (b'a,b\r"x\ry", 2 \r,\r3,\r', [(1, ["a", "b"]), (2, ["x\ny", "2"]), (4, ["3"])]),
        (b"a;b\n1;2, 2, 1, 1\n", [(1, ["a", "b"]), (2, ["1", "2, 2, 1, 1"])]),
        (b"a,b\n1,x;y;z\n", [(1, ["a", "b"]), (2, ["1", "x;y;z"])]),
        (b"text\na; b\nc\nd\n", [(1, ["text"]), (2, ["a; b"]), (3, ["c"]), (4, ["d"])]),
        (b"sep=;\na,b;c\n", [(1, ["a,b", "c"])]),
        (b"a|b\n1|2\n", [(1, ["a", "b"]), (2, ["1", "2"])]),
        (b'a\tb\n\t5" disk\n', [(1, ["a", "b"]), (2, ["", '5" disk'])]),
        (b"a,b\n1," + b"x" * 200_000, [(1, ["a", "b"]), (2, ["1", "x" * 200_000])]),
    ],
    ids=range(10),
)
def test_separated_values(data, rows):
    assert list(sheets(data, "t")) == [rows]


cell = st.text('ab猫0 ,;\t"\n', min_size=1, max_size=6).map(lambda text: f"x{text}y")


@settings(max_examples=100, derandomize=True, deadline=None)
@given(st.lists(st.lists(cell, min_size=3, max_size=3), max_size=5), st.sampled_from(",;\t"))
def test_what_is_written_is_read_back(rows, separator):
    rows, text = [["id", "name", "text"], *rows], io.StringIO()
    csv.writer(text, delimiter=separator).writerows(rows)
    assert [row.cells for row in next(sheets(text.getvalue().encode(), "t"))] == rows


def test_workbook_cells(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["hidden"])
    book.active.sheet_state = "hidden"
    book.active = book.create_sheet("empty")
    sheet = book.create_sheet("data")
    sheet.append([])
    sheet.append([731, 0.5, 0.1 + 0.2, 3.0, 2026000000000001234, datetime(2026, 8, 11), "=1+1"])
    sheet["A2"].number_format, sheet["B2"].number_format = "00000", "0.000"
    book.save(tmp_path / "misnamed.xlsx")
    cells = ["00731", "0.500", "0.3", "3", "2.026E+18", "2026-08-11", "=1+1"]
    assert read_table((tmp_path / "misnamed.xlsx").rename(tmp_path / "t.csv")) == [Row(2, cells)]


def test_a_formula_gives_its_stored_result(tmp_path):
    with xlsxwriter.Workbook(tmp_path / "t.xlsx") as book:
        book.add_worksheet().write_formula("B1", "=1/2", None, 0.5)
    assert read_table(tmp_path / "t.xlsx") == [Row(1, ["", "0.5"])]


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (bytes(range(256)), "not text"),
        (b"\xd0\xcf\x11\xe0", "damaged"),
        (b"PK\x03\x04", "damaged"),
        (b'a,b\n1,2\n3,"4\n5,6\n7,"8"\n', "line 3"),
        (b"a" * 1001, "larger than the limit"),
    ],
    ids=range(5),
)
def test_a_file_that_cannot_be_read_is_named(tmp_path, data, message):
    (tmp_path / "t.csv").write_bytes(data)
    with pytest.raises(FileError, match=rf"t\.csv.*{message}"):
        read_table(tmp_path / "t.csv", max_bytes=1000)


def test_a_missing_file_and_a_folder(tmp_path):
    with pytest.raises(FileError, match="no such file"):
        read_text(tmp_path / "none")
    with pytest.raises(FileError, match="cannot be opened"):
        read_text(tmp_path)


def test_a_small_workbook_cannot_grow_without_limit(tmp_path, monkeypatch):
    with xlsxwriter.Workbook(tmp_path / "t.xlsx") as book:
        book.add_worksheet().write_column("XFD1", [f"{i}{'a' * 30_000}" for i in range(20)])
    with pytest.raises(FileError, match="unpacks to more"):
        read_table(tmp_path / "t.xlsx", max_bytes=20_000)
    monkeypatch.setattr("tutor_kit.files.rows.MAX_CELLS", 50_000)
    with pytest.raises(FileError, match="50,000 cells"):
        read_table(tmp_path / "t.xlsx")


@pytest.mark.parametrize("name", ["José", "张三", "“Ann”", "Iñigo Muñoz"])
@pytest.mark.parametrize("stray", [b"\xff", b"\x92", b"\xe9"])
def test_a_stray_byte_is_refused_and_a_stated_encoding_settles_it(tmp_path, name, stray):
    (path := tmp_path / "t.csv").write_bytes(f"id,name\n1,{name}\n2,".encode() + stray + b"\n")
    with pytest.raises(FileError, match=r"t\.csv is not text, or its encoding.*--encoding"):
        read_table(path)
    assert read_table(path, encoding="utf-8")[1:] == [(2, ["1", name]), (3, ["2", "\ufffd"])]
    with pytest.raises(FileError, match="“klingon” is not an encoding"):
        read_text(path, encoding="klingon")


def test_a_wrong_stated_encoding_is_refused():
    with pytest.raises(FileError, match="t is not in the encoding utf-8"):
        decode("主题模型与统计".encode("gb18030"), "t", "utf-8")


@pytest.mark.parametrize(
    ("text", "cells"),
    [
        ('1\t"Good start\n2\tfine\n3\tbad end"', ['"Good start', "fine", 'bad end"']),
        ('1\t"Good" start', ['"Good" start']),
        ('1\t"Open\n2\t"Shut"\n', ['"Open', "Shut"]),
        ('1\t"two\nlines"\n2\t"a ""b"", c"\n3\t"a\tb"\n', ["two\nlines", 'a "b", c', "a\tb"]),
    ],
)
def test_quotes_in_a_tsv(text, cells):
    assert [row.cell(1) for row in next(sheets(text.encode(), "t"))] == cells


def saved_as_xls():
    book, saved = xlwt.Workbook(), io.BytesIO()
    sheet = book.add_sheet("一班")
    for column, cells in enumerate([("学号", 260001), ("姓名", "张三")], 1):
        for row, cell in enumerate(cells, 1):
            sheet.write(row, column, cell)
    book.save(saved)
    return saved.getvalue()


def saved_as_ods():
    def row(*cells):
        cell = '<table:table-cell office:value-type="string"><text:p>{}</text:p></table:table-cell>'
        return f"<table:table-row>{''.join(map(cell.format, cells))}</table:table-row>"

    rows = row("") + row("", "学号", "姓名") + row("", 260001, "张三")
    with ZipFile(saved := io.BytesIO(), "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest:manifest/>")
        archive.writestr("content.xml", f'<table:table table:name="一班">{rows}</table:table>')
    return saved.getvalue()


PAGE = """<html><style>td {}</style><table><tr><td rowspan=3>&nbsp;<td colspan=2>
<tr><th>学号<th> <b>姓</b>名 </tr><tr><td>260001</td><td>&#24352;三<br></td></table>"""
XML = """<?xml version="1.0"?><Workbook><Worksheet ss:Name="一班"><Table><Row/>
<Row><Cell ss:Index="2"><Data>学号</Data></Cell><Cell><Data>姓名</Data></Cell></Row>
<Row><Cell/><Cell><Data>260001</Data></Cell><Cell><Data>张三</Data></Cell></Row></Table>"""


@pytest.mark.parametrize(
    ("data", "title"),
    [
        (saved_as_xls(), "一班"),
        (saved_as_ods(), "一班"),
        (PAGE.encode("gb18030"), ""),
        (XML.encode(), "一班"),
    ],
    ids=["xls", "ods", "html", "xml"],
)
def test_a_registrars_formats_keep_their_rows_and_columns(data, title):
    (sheet,) = sheets(data, "t.xls")
    assert sheet == [(2, ["", "学号", "姓名"]), (3, ["", "260001", "张三"])]
    assert sheet.title == title


@pytest.mark.parametrize("far", [[], ["AB9"]], ids=["calamine", "openpyxl"])
def test_both_libraries_read_an_xlsx_alike(tmp_path, far):
    book = openpyxl.Workbook()
    book.active.append([])
    moments = [datetime(2026, 8, 11), datetime(2026, 8, 11, 9, 30)]
    book.active.append([None, " a\nb ", 731, 0.1 + 0.2, 2026000000000001234, True, *moments])
    for cell in far:
        book.active[cell] = " "
    book.save(tmp_path / "t.xlsx")
    cells = ["", "a\nb", "731", "0.3", "2.026E+18", "True", "2026-08-11", "2026-08-11 09:30:00"]
    assert read_table(tmp_path / "t.xlsx") == [(2, cells)]
