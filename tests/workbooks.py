"""Workbooks for tests: .xlsx as openpyxl writes it, and .ods in the form that LibreOffice gives."""

import io
import zipfile
from datetime import date
from xml.sax.saxutils import escape

import openpyxl


def xlsx(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    content = io.BytesIO()
    book.save(content)
    return content.getvalue()


def zipped(parts):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in parts.items():
            archive.writestr(name, text)
    return content.getvalue()


def ods_of(tables):
    spaces = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for name in ("office", "table", "text")
    )
    body = f"<office:body><office:spreadsheet>{tables}</office:spreadsheet></office:body>"
    return zipped(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": "<manifest/>",
            "content.xml": f"<office:document-content {spaces}>{body}</office:document-content>",
        }
    )


def ods(**sheets):
    rest = '<table:table-cell table:number-columns-repeated="1000"/></table:table-row>'
    return ods_of(
        "".join(
            f'<table:table table:name="{name}">'
            + "".join(f"<table:table-row>{''.join(map(_cell, row))}{rest}" for row in rows)
            + f'<table:table-row table:number-rows-repeated="1048000">{rest}</table:table>'
            for name, rows in sheets.items()
        )
    )


def _cell(value):
    if value is None or value == "":
        return "<table:table-cell/>"
    if isinstance(value, date):
        kind, value = f'"date" office:date-value="{value}"', f"{value.month}-{value.day}"
    else:
        kind = '"string"' if isinstance(value, str) else f'"float" office:value="{value}"'
    text = "".join(f"<text:p>{escape(line)}</text:p>" for line in str(value).split("\n"))
    return f"<table:table-cell office:value-type={kind}>{text}</table:table-cell>"
