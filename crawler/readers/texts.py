"""Plain text and Word files: one article each."""

import re
from typing import Any
from zipfile import ZipFile

from lxml import etree

from crawler.readers import json_files, limits, tables
from crawler.readers.articles import row
from crawler.readers.columns import likeness
from crawler.readers.decoding import decode, encoding_of
from crawler.readers.packed import BROKEN
from crawler.readers.rows import File, Options, Place, Rows
from ml.messages import UserError

_HEAD_BYTES, _HEAD_LINES = 4096, 10
_JSON = re.compile(r'\[?\s*\{\s*"')


def read_plain(file: File, options: Options) -> Rows:
    """Excel's "Unicode text" and records in JSON get the same suffix, and are told by content."""
    with file.path.open("rb") as content:
        head = content.read(_HEAD_BYTES)
    lines = head.decode(encoding_of(head), "replace").splitlines()[:_HEAD_LINES]
    if any(_names_columns(line.split("\t")) for line in lines):
        yield from tables.read(file, options)
    elif lines and _JSON.match(lines[0]):
        yield from json_files.read(file, options)
    else:
        yield from _prose(file)


def _names_columns(cells: list[str]) -> bool:
    names_text, known = likeness(cells, {})
    return names_text and known > 1


def _prose(file: File) -> Rows:
    limits.check_size(file, limits.MAX_TEXT_BYTES)
    text = decode(file.path.read_bytes(), file.name)
    lines = text.rstrip("\0\x1a").splitlines()
    yield row(Place(file.name), text="\n".join(map(str.rstrip, lines)).strip())


def read_word(file: File, options: Options) -> Rows:
    import docx
    from docx.text.paragraph import Paragraph

    try:
        with ZipFile(file.path) as archive:
            if sum(part.file_size for part in archive.infolist()) > limits.MAX_MARKUP_BYTES:
                raise limits.too_large(file.name, limits.MAX_MARKUP_BYTES)
        document = docx.Document(str(file.path))
    except (*BROKEN, KeyError, etree.XMLSyntaxError):
        raise UserError(
            "%(name)s is not a Word document. Save it again as .docx.", name=file.name
        ) from None
    # These include the paragraphs in tables and text boxes, which Word writes twice.
    found = document.element.xpath("//w:p[not(ancestor::*[local-name() = 'Fallback'])]")
    paragraphs = {element: text for element in found if (text := _wording(element))}
    title = ""
    if len(paragraphs) > 1:
        first = next(iter(paragraphs))
        style = Paragraph(first, document).style
        title = paragraphs.pop(first) if style and style.name in ("Title", "Heading 1") else ""
    yield row(Place(file.name), title=title, text="\n".join(paragraphs.values()))


def _wording(paragraph: Any) -> str:
    """python-docx leaves out the runs inside tracked insertions, smart tags and fields."""
    runs = paragraph.xpath(".//w:r[not(ancestor::w:del or ancestor::w:moveFrom)]")
    own = (run for run in runs if next(run.iterancestors(paragraph.tag)) is paragraph)
    return "".join(run.text for run in own).strip()
