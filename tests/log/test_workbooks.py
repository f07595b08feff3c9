"""Logs in .xlsx and .ods workbooks."""

import io
import random
import re
import zipfile
from datetime import date

import pytest
import xlsxwriter
from helpers import faults, outcome, write
from typed_logs import BULLS, WAHOO, results
from workbooks import ods, ods_of, xlsx, zipped

import rollwrite
from rollwrite.core.worksheets import worksheets
from rollwrite.scoring.class_list.reading import read_names

BOOKS = pytest.mark.parametrize("book", [xlsx, ods])
MAIN = "http://schemas.openxmlformats.org/spreadsheetml/2006/main"


def checked(content):
    return list(rollwrite.check(write("log.xlsx", content)))


def items(line):
    return [int(cell) if cell.isdecimal() else cell for cell in re.split(":? ", line)]


LAYOUTS = {
    "lines": lambda lines: [[line] for line in lines],
    "items": lambda lines: [items(line) for line in lines],
    "numbered": lambda lines: [[n, *items(line)] for n, line in enumerate(lines, 1)],
    "indented": lambda lines: [[], *([None, None, *line.split(": ")] for line in lines)],
    "one cell": lambda lines: [["\n".join(lines)]],
    "keys above": lambda lines: [
        *zip(*(line.split(": ") for line in lines[:2]), strict=True),
        *([line] for line in lines[2:]),
    ],
}


@BOOKS
@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_worksheet_is_read(book, layout):
    first, second = (LAYOUTS[layout](log.splitlines()) for log in (BULLS, WAHOO))
    found = checked(book(Ola=first, Empty=[], About=[["Our club"]], Bob=second))
    assert [outcome(result) for result in found] == results(f"{BULLS}\n{WAHOO}")
    assert 'worksheet "About"' in found[1].notes[0]
    assert 'on the worksheet "Bob"' in " ".join(found[1].notes)


@BOOKS
def test_the_line_of_a_problem_is_its_row(book):
    rows = [["game: raging-bulls\nfield A\nbulls: 2,3 4,4 5,2"], [], [], ["N1-S1\nN3-S3"]]
    assert faults(checked(book(Log=rows))[0]) == [(4, "through-bull")]


@BOOKS
def test_a_date_cell_is_a_slip_except_as_the_date(book):
    rows = [["game", "wahoo"], ["date", date(2026, 12, 25)], ["players: red green"]]
    [result] = checked(book(Log=[*rows, ["red", 4, date(2026, 1, 5)]]))
    assert faults(result) == [(4, "syntax")]
    assert "Format the cells as text" in result.problems[0].message


@pytest.mark.parametrize(
    "sheets",
    [
        {"Ola": [["game: big-ranch"], ["field A"]], "Bob": [["field A"]]},
        {"About": [["Club"], ["We play Big Ranch"]], "Bob": [["field A"]]},
        {"Big Ranch": [["field A"]]},
    ],
)
def test_the_standard_game_is_not_assumed_in_a_workbook_of_another(sheets):
    assert faults(checked(xlsx(**sheets))[-1]) == [(1, "syntax")]


def test_a_formula_with_no_result_is_not_passed_over():
    [result] = checked(xlsx(Log=[["game: raging-bulls"], ["field A"], ["=N3-E5"]]))
    assert "formula" in result.problems[0].message


def test_cells_of_many_lines_in_a_csv_file():
    assert results('"' + BULLS.replace("\nfield B", '",,\n"field B') + '",,') == results(BULLS)


def sheet_of(rows, strings=""):
    """An .xlsx with this XML for its rows and its shared strings."""
    with xlsxwriter.Workbook(content := io.BytesIO()) as book:
        book.add_worksheet().write(0, 0, "x")
    with zipfile.ZipFile(content) as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}
    sheet = f'<worksheet xmlns="{MAIN}"><sheetData>{rows}</sheetData></worksheet>'
    strings = f'<sst xmlns="{MAIN}">{strings}</sst>'
    return zipped(parts | {"xl/worksheets/sheet1.xml": sheet, "xl/sharedStrings.xml": strings})


def test_text_in_runs_and_cells_without_places():
    runs = "<r><t>game: raging</t></r><r><t>-bulls_x000D_</t></r>"
    strings = f'<si>{runs}<rPh sb="0" eb="1"><t>x</t></rPh></si>'
    rows = '<row><c t="s"><v>0</v></c></row><row><c t="inlineStr"><is><t>player</t></is></c>'
    [result] = checked(sheet_of(f'{rows}<c t="str"><f>A9</f><v>Ola</v></c></row>', strings))
    assert (result.data["player"], result.legal) == ("Ola", True)


def table(cell, repeats="", value=""):
    cell = f'<table:table-cell office:value-type="string" {value}>{cell}</table:table-cell>'
    row = f"<table:table-row {repeats}>{cell}</table:table-row>"
    return ods_of(f'<table:table table:name="A">{row}</table:table>')


def test_a_formulas_error_in_an_ods_is_kept():
    content = table("<text:p>#NAME?</text:p>", value='office:string-value=""')
    assert worksheets(content, "log")[0].rows == [(1, ["#NAME?"])]


def test_an_xlsx_tells_what_is_hidden():
    with xlsxwriter.Workbook(content := io.BytesIO()) as book:
        sheet = book.add_worksheet()
        sheet.merge_range("B1:C1", "Pupil")
        sheet.write_column("B2", ["Ola", "Kuba"])
        sheet.set_row(1, options={"hidden": True})
        sheet.write("XFD1048576", 2.0)
        book.add_worksheet().hide()
    first, second = worksheets(content.getvalue(), "list")
    assert first.rows[:3] == [(1, ["", "Pupil"]), (2, ["", "Ola"]), (3, ["", "Kuba"])]
    assert first.rows[3:] == [(1048576, [""] * 16383 + ["2"])]
    assert first.hidden_rows == {2}
    assert (first.hidden, second.hidden) == (False, True)


def test_a_hidden_worksheet_of_an_ods_gives_no_names():
    with zipfile.ZipFile(io.BytesIO(ods(Old=[["Name"], ["Kuba"]], New=[["Ola"]]))) as archive:
        parts = {name: archive.read(name).decode() for name in archive.namelist()}
    style = (
        '<office:automatic-styles><style:style style:name="h" style:family="table">'
        '<style:table-properties table:display="false"/></style:style></office:automatic-styles>'
    )
    xml = parts["content.xml"].replace("<office:body>", f"{style}<office:body>")
    parts["content.xml"] = xml.replace('"Old"', '"Old" table:style-name="h"')
    assert read_names(zipped(parts), "list").names == ["Ola"]


def test_a_cells_comment_is_no_part_of_it():
    remark = "<office:annotation><text:p>N3-S3</text:p></office:annotation>"
    [result] = checked(table(f"{remark}<text:p>field<text:s/><text:span>A</text:span></text:p>"))
    assert result.legal


@pytest.mark.parametrize(
    ("make", "says"),
    [
        (lambda: sheet_of(" " * 51_000_000), "limit of 50 MB"),
        (
            lambda: sheet_of(
                "<row>" + '<c t="s"><v>0</v></c>' * 999 + "</row>",
                f"<si><t>{'x' * 10**6}</t></si>",
            ),
            "limit of 50 MB",
        ),
        (lambda: table("<text:p>#</text:p>", 'table:number-rows-repeated="9999999"'), "limit"),
        (lambda: table('<text:p><text:s text:c="99999999999"/></text:p>'), "limit"),
        (lambda: sheet_of("&a;"), "damaged"),
        (lambda: sheet_of('<row><c t="s"><v>7</v></c></row>'), "damaged"),
        (lambda: xlsx(Log=[["field A"]])[:-400], "damaged"),
        (lambda: xlsx(Log=[]), "no game"),
    ],
)
def test_a_workbook_that_cannot_be_read_is_refused(make, says):
    with pytest.raises(rollwrite.RollwriteError, match=says):
        checked(make())


@BOOKS
def test_a_workbook_that_lost_its_start_gives_no_names(book):
    content = book(Class=[[f"Ola {random.Random(n).random()}"] for n in range(200)])
    damaged = [content[cut:] for cut in range(1, 1500, 50)]
    for each in damaged + [random.Random(n).randbytes(600) for n in range(50)]:
        with pytest.raises(rollwrite.RollwriteError, match="workbook is damaged"):
            read_names(each, f"class.{book.__name__}")
