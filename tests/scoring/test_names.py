"""Class lists as schools export them."""

import csv
import io

import openpyxl
import pytest
from helpers import write
from workbooks import ods, ods_of, xlsx

from rollwrite import RollwriteError
from rollwrite.language import built_in
from rollwrite.scoring.class_list.columns import ColumnInDoubt
from rollwrite.scoring.class_list.reading import read_names, read_names_file

PEOPLE = [
    ("Ola", "Żółć"),
    ("Kuba", "Nowak"),
    ("Anna Maria", "Page"),
    ("Seán", "O'Neill-Hill"),
    ("Mark", "Child"),
    ("Christian", "van der List"),
]
NAMES = [" ".join(person) for person in PEOPLE]


def names(text, column=None):
    return read_names(text.replace("|", "\n").encode(), "list", column).names


def notes(content, **options):
    return [str(note) for note in read_names(content, "list", **options).notes]


def saved(rows, form):
    if callable(form):
        return form(Class=rows)
    text = io.StringIO()
    csv.writer(text, delimiter=form[0]).writerows(rows)
    return text.getvalue().encode(form[1:])


LAYOUTS = {
    "": "{f} {s}",
    "Name": "{f} {s}",
    "Imię i nazwisko": "{n}. {f} {s}",
    "Uczeń|Klasa": "{f} {s}|4B",
    "First name|Surname": "{f}|{s}",
    "SURNAME|FORENAME|Reg|Gender": "{s}|{f}|4B|F",
    "first_name|last_name|email": "{f}|{s}|x{n}@example.org",
    "FirstName|LastName": "{f}|{s}",
    "First|Last": "{f}|{s}",
    "Name|Surname": "{f}|{s}",
    "Lp.|Nazwisko|Imię|Drugie imię|PESEL": "{n}|{s}|{f}|Jan|1234567890{n}",
    "L.p.|Imię ucznia|Nazwisko ucznia|Imię ojca|Nazwisko matki": "{n}.|{f}|{s}|Jan|Lis",
    "Student ID|Student Name|Parent name|Teacher": "10{n}|{f} {s}|Jo {s}|Mrs Hill",
    "Student|Full name": "10{n}|{f} {s}",
    "Name|First name|Last name": "{s}, {f}|{f}|{s}",
    "||Pupil's name|Notes": "||{f} {s}|",
    "Nr|Vollname": "{n}|{f} {s}",
    "Wer|Alter": "{f} {s}|9",
    "Vorname|Nachname": "{f}|{s}",
    "Nom|Prénom": "{s}|{f}",
    "||": "{n}|{f} {s}|4B",
    "||||": "{n}|{f} {s}|Owls|Student|2017-03-0{n}",
}
TITLES = [
    [],
    [["Klasa 4B"]],
    [["Lista uczniów"], ["Rok szkolny 2026/2027"], []],
    [["Hill Primary School"], ["Teacher:", "Mrs Hill"], [], []],
    [["Students"]],
]


@pytest.mark.parametrize("form", [",utf-8", ";utf-8-sig", "\tutf-16", xlsx, ods])
@pytest.mark.parametrize("header", LAYOUTS)
def test_a_list_gives_its_names_in_order(header, form):
    body = [
        LAYOUTS[header].format(n=n, f=first, s=surname).split("|")
        for n, (first, surname) in enumerate(PEOPLE, 1)
    ]
    for title in TITLES:
        for footer in ([], [[], ["Razem: 6"]]):
            rows = [*title, header.split("|"), *body, *footer]
            assert read_names(saved(rows, form), "list").names == NAMES, rows


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Ola", "Ola"),
        ("Ola||Kuba|Zosia|Adam", "Ola|Kuba|Zosia|Adam"),
        ("  Ola\u00a0 Lis \t|\ufeffKuba", "Ola Lis|Kuba"),
        ("Owls|1. Ola|2) Kuba|3 Zosia|4 - Adam", "Ola|Kuba|Zosia|Adam"),
        ("Ola|2. Kuba|3. Zosia", "Ola|Kuba|Zosia"),
        ("- Ola|• Kuba", "Ola|Kuba"),
        ("Mrs Hill's Owls|Ola|Kuba|Zosia", "Ola|Kuba|Zosia"),
        ("Owls||Ola Lis|Kuba Nowak.|Zoë K.", "Ola Lis|Kuba Nowak|Zoë K."),
        ("Owls|Ola Lis,4B|Kuba Nowak,4B|Zoë Hill,4B", "Ola Lis|Kuba Nowak|Zoë Hill"),
        ("4B|Ola|Kuba", "Ola|Kuba"),
        ("Girls|Ola|Zosia||Boys|Kuba", "Ola|Zosia|Kuba"),
        ("Name|Ola|Page 1 of 2|Name|Kuba", "Ola|Kuba"),
        ("Class 4B|Group 1|Group 2|Group 3", "Group 1|Group 2|Group 3"),
        ("Kuba 2|Ola|Kuba 1", "Kuba 2|Ola|Kuba 1"),
        ("Nowak, Kuba|Lis, Anna Maria", "Nowak, Kuba|Lis, Anna Maria"),
        ('Name|"Nowak, Kuba"|"Lis, Ola"', "Nowak, Kuba|Lis, Ola"),
        ("Name|Nowak, Kuba|Lis, Ola", "Nowak, Kuba|Lis, Ola"),
        ("Ola Lis|Sam Hill, Jr.|Kuba Nowak", "Ola Lis|Sam Hill, Jr.|Kuba Nowak"),
        ('"Ola|Kuba|"Zo" Lis', '"Ola|Kuba|"Zo" Lis'),
        ("Ola, Kuba, Zosia", "Ola|Kuba|Zosia"),
        ("Ola Lis <ola@example.org>; Kuba Nowak <k@example.org>", "Ola Lis|Kuba Nowak"),
        ("sep=;|Imię;Nazwisko|Ola;Lis|Kuba;", "Ola Lis|Kuba"),
        ("Lp. Imię Nazwisko|1 Ola Lis|2 Kuba Nowak", "Ola Lis|Kuba Nowak"),
        ("Name       Class|Ola Lis    4B|Kuba Nowak  4B", "Ola Lis|Kuba Nowak"),
        ("Lp.;Imię|1;Ola|2;|3;", "Ola"),
        ("Mark|Christian|Ola", "Mark|Christian|Ola"),
        ("No;Name;Class|1;Ola Lis;4B|2;Kuba Nowak;4B|3;Iga;", "Ola Lis|Kuba Nowak|Iga"),
        ("Ola Lis, 4B|Kuba Nowak, 4A", "Ola Lis|Kuba Nowak"),
        ('Name|Ola Lis|"Lis, Ola"', "Ola Lis|Lis, Ola (2)"),
        ("李|Олена|Νίκος", "李|Олена|Νίκος"),
        ("Kuba|Ola|kuba|Kuba (2)|Kuba", "Kuba|Ola|kuba (3)|Kuba (2)|Kuba (4)"),
    ],
)
def test_lists_as_people_type_them(text, expected):
    assert names(text) == expected.split("|")


@pytest.mark.parametrize(
    ("text", "choices"),
    [
        ("Ola Lis,Anna Lis|Kuba Nowak,Jan Nowak", ["A", "B"]),
        ("Ola,Lis,Kraków|Kuba,Nowak,Łódź", ["A", "B", "C", "A+B", "B+C"]),
        ("Ola,Asthma|Kuba,Glasses", ["A", "B", "A+B"]),
        ("Mark,Child|Ola,Lis", ["A", "B", "A+B"]),
        ("Name,Name|Ola,Kuba|Zosia,Adam", ["A", "B", "A+B"]),
        ("Nr,Etunimi,Sukunimi|1,Ola,Lis|2,Kuba,Nowak", ["Etunimi", "Sukunimi", "B+C"]),
        ("Legal name,Preferred name|Jakub Nowak,Kuba Nowak", ["Legal name", "Preferred name"]),
        ("Surname,Called|Lis,Ola|Nowak,Kuba", ["Surname", "Called", "A+B"]),
    ],
)
def test_a_column_in_doubt_is_asked_for(text, choices):
    with pytest.raises(ColumnInDoubt, match="--name-column") as caught:
        names(text)
    assert list(caught.value.choices) == choices
    assert len({tuple(names(text, choice)) for choice in choices}) == len(choices)


@pytest.mark.parametrize("column", ["vorname+Nachname", "C,B", "3 + 2"])
def test_columns_are_chosen_by_heading_letter_or_number(column):
    assert names("Nr,Nachname,Vorname|1,Lis,Ola|2,Nowak,Kuba", column) == ["Ola Lis", "Kuba Nowak"]


def test_a_column_that_is_not_there_is_refused_with_those_that_are():
    with pytest.raises(ColumnInDoubt, match=r'no column "Nmae".*"Name" \(with "Ola"\)'):
        names("Name,Class|Ola,4B", "Nmae")


def test_nothing_is_dropped_or_changed_without_a_note():
    assert notes(b"Class 4B\nName,Notes\nKuba,\n,absent\nKuba,\n") == [
        'Found 2 names in list. The first is "Kuba".',
        'list:1: Passed over "Class 4B", which does not look like someone on the list.',
        'list:4: Passed over "absent", which does not look like someone on the list.',
        'list:5: "Kuba" is on the list more than once, so this one is "Kuba (2)".',
    ]


def test_a_guessed_encoding_is_noted_and_can_be_settled():
    content = "Ola\nMięta".encode("cp1250")
    assert all(part in notes(content)[1] for part in ("Mięta", "Miêta", "--encoding windows-125"))
    settled = read_names(content, "list", encoding="windows-1250")
    assert (settled.names[1], len(settled.notes)) == ("Mięta", 1)
    assert read_names("Imię\nMięta".encode("cp1250"), "list").names == ["Mięta"]


@pytest.mark.parametrize("book", [xlsx, ods])
def test_the_worksheet_with_a_header_is_used_and_the_others_are_named(book):
    content = book(Empty=[], About=[["Made by the office"]], B=[["Name"], ["Ola"]], C=[["Kuba"]])
    found = read_names_file(write("list.xlsx", content))
    assert found.names == ["Ola"]
    assert 'worksheet "B"' in str(found.notes[1]) and '"C"' in str(found.notes[1])
    assert "1 osobę" in built_in("pl").show(found.notes[0])


@pytest.mark.parametrize(
    ("content", "says"),
    [
        (b"", "no names"),
        (b"Name,Class\n", "no names"),
        (b"Name,Class\n,4B", "which column"),
        (b"1\n2\n", "no names"),
        (b"Ola " * 50, "limit of 100 characters"),
        (b"Ola\n" * 10_001, "limit of 10,000 names"),
        (b"%PDF-1.4", "a PDF"),
        (b"<div>\n<table><tr>\n<td>Ola</td></tr></table></div>", "a web page"),
        (xlsx(A=[["Name"], ["Ola"], ["=B1&C1"]]), "formula"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_is_no_list_is_refused(content, says):
    with pytest.raises(RollwriteError, match=says):
        read_names(content, "list")


@pytest.mark.parametrize("top", ["Chłopcy;Dziewczynki", "Girls;Boys"])
def test_two_lists_side_by_side_are_not_joined(top):
    with pytest.raises(ColumnInDoubt):
        names(f"{top}|Kuba;Ola|Jan;Ewa|Adam;Iga")


def test_a_gradebooks_row_of_points_is_no_pupil():
    export = 'Student,ID,Section|    Points Possible,,|"Lee, Tom",1,A|"Ray, Sue",2,A'
    assert names(export) == ["Lee, Tom", "Ray, Sue"]


@pytest.mark.parametrize(
    ("form", "rows"),
    [
        (",utf-8", 300),
        *(pytest.param(f, 65_000, marks=pytest.mark.slow) for f in (",utf-8", xlsx, ods)),
    ],
)
def test_a_column_that_is_filled_down_far_past_the_names_does_no_harm(form, rows):
    names = [f"Ola Nowak{'a' * n}" for n in range(28)]
    body = [[n + 1, names[n] if n < 28 else None, "4B"] for n in range(rows)]
    found = read_names(saved(body, form), "list")
    assert (found.names, len(found.notes)) == (names, 2)


@pytest.mark.parametrize("form", [",utf-8", xlsx, ods])
@pytest.mark.parametrize(
    "text",
    [
        "No,Pupil,,Marks,|,Last,First,Autumn,Spring|1,Lis,Ola,3,4|2,Nowak,Kuba,5,5",
        "Parent name,,Pupil,|First,Last,First,Last|Ewa,Lis,Ola,Lis|Jan,Nowak,Kuba,Nowak",
        "Name,Parent name,|,First,Last|Ola Lis,Ewa,Lis|Kuba Nowak,Jan,Nowak",
        "Test,Name|10,Points|3,Ola Lis|5,Kuba Nowak|4,Average",
        "Surname,Forename,Test|Date,,2026-10-02|Lis,Ola,3|Nowak,Kuba,5",
        "Name,Email,Test|Max,,10|Ola Lis,o@example.org,3|Kuba Nowak,k@example.org,5",
        "Name,Role|Ewa Sowa,Teacher|Ola Lis,Student|Kuba Nowak,|Jan Kos,Librarian",
        "Name,Role|Ewa Sowa,Teacher|Ola Lis,Captain|Kuba Nowak,",
        "Ewa Sowa,Nauczyciel,1|Ola Lis,Uczeń,2|Kuba Nowak,Uczeń,3",
        "Name,Notes|Ola Lis,new student|Kuba Nowak,sits by the teacher",
        "First name,Preferred first name,Surname|Ola,,Lis|Jakub,Kuba,Nowak",
    ],
)
def test_only_pupils_names_are_read(text, form):
    content = saved([row.split(",") for row in text.split("|")], form)
    column = "A" if text.startswith("Ewa") else None
    assert read_names(content, "list", column).names == ["Ola Lis", "Kuba Nowak"]


def test_the_question_shows_the_first_cells_of_each_column():
    with pytest.raises(ColumnInDoubt, match=r'"B" \(with "Asthma", "Glasses"\)') as caught:
        read_names(b"Ola, Asthma\nKuba, Glasses", "list.csv")
    assert caught.value.choices["A"] == ["Ola", "Kuba"]


def filtered_xlsx():
    book = openpyxl.load_workbook(io.BytesIO(xlsx(A=[["Ewa"], ["Ola"], ["Jan"]], Old=[["Iga"]])))
    book["A"].row_dimensions[1].hidden = book["A"].row_dimensions[3].hidden = True
    book["Old"].sheet_state = "hidden"
    book.save(content := io.BytesIO())
    return content.getvalue()


def ods_row(text, row="", cell=""):
    return (
        f'<table:table-row {row}><table:table-cell office:value-type="string" {cell}>'
        f"<text:p>{text}</text:p></table:table-cell></table:table-row>"
    )


def filtered_ods():
    rows = ods_row("Ewa", 'table:visibility="filter"') + ods_row("Ola")
    rows += ods_row("Jan", 'table:visibility="collapse"')
    return ods_of(
        '<style:style style:name="h" style:family="table">'
        '<style:table-properties table:display="false"/></style:style>'
        f'<table:table table:name="Old" table:style-name="h">{ods_row("Iga")}</table:table>'
        f'<table:table table:name="A">{rows}</table:table>'
    )


@pytest.mark.parametrize("make", [filtered_xlsx, filtered_ods])
def test_hidden_rows_and_worksheets_are_left_out_with_a_note(make):
    assert read_names(make(), "list").names == ["Ola"]
    _, sheets, rows = notes(make())
    assert 'Passed over: "Old"' in sheets and "2 rows that are hidden" in rows


@pytest.mark.parametrize(
    "rows",
    [
        ods_row("x", 'table:number-rows-repeated="9000"', 'table:number-columns-repeated="9000"'),
        ods_row("x" * 10_000, 'table:number-rows-repeated="900000"'),
        ods_row("x", "", 'table:number-columns-repeated="9000"')
        + '<table:table-row table:number-rows-repeated="9000"/>'
        + ods_row("x"),
    ],
    ids=["many cells", "long cells", "far corners"],
)
def test_an_ods_that_repeats_too_much_is_refused_before_it_is_expanded(rows, monkeypatch):
    monkeypatch.setattr("python_calamine.CalamineWorkbook", None)
    with pytest.raises(RollwriteError, match="limit of 50 MB"):
        read_names(ods_of(f'<table:table table:name="A">{rows}</table:table>'), "list")
