"""Writing a report's blocks one after another."""

from io import BytesIO

from django.utils import timezone, translation
from django.utils.translation import gettext as _
from docx.document import Document as Word
from docx.enum.table import WD_CELL_VERTICAL_ALIGNMENT
from docx.oxml import OxmlElement
from docx.oxml.ns import qn
from docx.shared import Emu, Mm
from docx.text.paragraph import Paragraph as WordParagraph

from monitor.reports.document import Chart, Document, Example, Heading, Paragraph, Table
from monitor.reports.word.charts import add_chart
from monitor.reports.word.styles import TEXT_WIDTH, add_field, blank

_KEPT_WHOLE = 16
"""A table of up to so many rows is not split between pages."""


def word_file(document: Document) -> bytes:
    word = blank(document.language)
    properties = word.core_properties
    properties.title, properties.language = document.title[:255], document.language
    properties.author = properties.comments = ""
    properties.created = properties.modified = timezone.now()
    word.add_paragraph(document.title, "Title")
    word.add_paragraph(document.subtitle, "Subtitle")
    word.add_paragraph(document.status, "Note")
    with translation.override(document.language):
        for block in document.blocks:
            match block:
                case Heading():
                    word.add_heading(block.text, 1)
                case Paragraph():
                    word.add_paragraph(block.text)
                case Table():
                    _table(word, block)
                case Chart():
                    _caption(word, _("Figure"), block)
                    add_chart(word.add_paragraph(style="Figure"), block)
                    word.add_paragraph(block.note, "Note")
                case Example():
                    _example(word, block)
    file = BytesIO()
    word.save(file)
    return file.getvalue()


def _caption(word: Word, label: str, block: Table | Chart) -> None:
    paragraph = word.add_paragraph(f"{label} ", "Caption")
    add_field(paragraph, rf"SEQ {label} \* ARABIC", str(block.number))
    paragraph.add_run(f". {block.caption}")


def _table(word: Word, block: Table) -> None:
    _caption(word, _("Table"), block)
    table = word.add_table(0, len(block.columns), "Report Table")
    table.autofit = False
    for column, width in zip(table.columns, _widths(block), strict=True):
        column.width = width

    text, number = word.styles["Table Text"], word.styles["Table Number"]
    for line in [block.columns, *block.rows]:
        for position, (cell, given) in enumerate(zip(table.add_row().cells, line, strict=True)):
            cell.text, cell.vertical_alignment = given.text, WD_CELL_VERTICAL_ALIGNMENT.CENTER
            cell.paragraphs[0].style = number if position else text
            if len(block.rows) <= _KEPT_WHOLE or line is block.columns:
                cell.paragraphs[0].paragraph_format.keep_with_next = True
    rows = word.element.body.tbl_lst[-1].tr_lst
    for row in rows:
        row.get_or_add_trPr().append(OxmlElement("w:cantSplit"))
    rows[0].trPr.append(OxmlElement("w:tblHeader"))
    word.add_paragraph(block.note, "Note")


def _widths(block: Table) -> list[Emu]:
    """No figure wraps, and no word of a heading is broken. The names get what is left."""
    letters = [
        max(map(len, [*head.text.split(), *(cell.text for cell in cells)]), default=1)
        for head, *cells in list(zip(block.columns, *block.rows, strict=True))[1:]
    ]
    least = Mm(38 if len(letters) <= 2 else 14)
    wanted = [max(Mm(1.55 * count + 4), least) for count in letters]
    scale = min(1, (TEXT_WIDTH - Mm(32)) / sum(wanted))
    figures = [Emu(round(width * scale)) for width in wanted]
    return [Emu(TEXT_WIDTH - sum(figures)), *figures]


def _example(word: Word, example: Example) -> None:
    _in_turkish(word.add_heading(example.headline, 2))
    word.add_paragraph(example.byline, "Source")
    for quotation in example.quotations:
        if quotation.about:
            word.add_paragraph(style="Source").add_run(quotation.about, "Strong")
        for passage in quotation.passages:
            _in_turkish(word.add_paragraph(f"“{passage}”", "Quote"))


def _in_turkish(paragraph: WordParagraph) -> None:
    """Or an English edition would underline every word of it."""
    for run in paragraph.runs:
        run.element.get_or_add_rPr().append(OxmlElement("w:lang", {qn("w:val"): "tr-TR"}))
