"""For each reader, a way to write news as a file that it reads."""

import csv
import json
import textwrap
from collections.abc import Callable, Sequence
from email.message import EmailMessage
from pathlib import Path
from typing import NamedTuple, TypeAlias
from zipfile import ZIP_DEFLATED, ZipFile

import docx
import xlsxwriter

from benchmarks import documents

News: TypeAlias = Sequence[tuple[str, str]]
"""Titles and texts."""

_HEADER = ("Başlık", "Metin", "Gazete", "Tarih")


class Kind(NamedTuple):
    name: str
    write: Callable[[Path, News], object]
    small: int
    large: int
    """The news items in the two files. Those that hold one article join them."""


def _blocks(text: str) -> list[list[str]]:
    return [lines for paragraph in text.splitlines() if (lines := textwrap.wrap(paragraph, 40))]


def _page(text: str) -> list[str]:
    return textwrap.wrap(text, 80)[:54]


def _paragraphs(news: News) -> list[str]:
    return [paragraph for _, text in news for paragraph in text.splitlines()]


def _rows(news: News) -> list[Sequence[str]]:
    return [_HEADER, *((title, text, "Körfez Postası", "03.02.2025") for title, text in news)]


def _write(path: Path, text: str) -> None:
    path.write_text(text, encoding="utf-8")


def _jsonl(path: Path, news: News) -> None:
    rows = ({"title": title, "text": text, "date": "2025-02-03"} for title, text in news)
    _write(path, "".join(f"{json.dumps(row, ensure_ascii=False)}\n" for row in rows))


def _csv(path: Path, news: News) -> None:
    with path.open("w", encoding="cp1254", errors="replace", newline="") as file:
        csv.writer(file, delimiter=";").writerows(_rows(news))


def _excel(path: Path, news: News) -> None:
    with xlsxwriter.Workbook(path, {"strings_to_urls": False}) as workbook:
        sheet = workbook.add_worksheet()
        for number, cells in enumerate(_rows(news)):
            sheet.write_row(number, 0, cells)


def _label_studio(path: Path, news: News) -> None:
    choice = {"type": "choices", "from_name": "label", "value": {"choices": ["Nefret değil"]}}
    votes = [{"completed_by": coder, "result": [choice]} for coder in (1, 2)]
    tasks = [
        {"id": n, "data": {"text": text}, "annotations": votes} for n, (_, text) in enumerate(news)
    ]
    _write(path, json.dumps(tasks, ensure_ascii=False))


def _doccano(path: Path, news: News) -> None:
    rows = (
        {"id": n, "text": text, "cats": ["Nefret değil"], "entities": []}
        for n, (_, text) in enumerate(news)
    )
    lines = "".join(f"{json.dumps(row, ensure_ascii=False)}\n" for row in rows)
    with ZipFile(path, "w", ZIP_DEFLATED) as archive:
        for coder in ("first", "second"):
            archive.writestr(f"{coder}.jsonl", lines)


def _mets(folder: Path, news: News) -> None:
    folder.mkdir()
    names, logical = [], ""
    for page, start in enumerate(range(0, len(news), 10)):
        blocks: list[list[str]] = []
        for title, text in news[start : start + 10]:
            first = len(blocks)
            blocks += [[title], *_blocks(text)]
            parts = (
                documents.mets_part("TITLE" if n == first else "TEXT", page, n)
                for n in range(first, len(blocks))
            )
            logical += f'<div TYPE="ARTICLE">{"".join(parts)}</div>'
        names.append(f"{page}.xml")
        _write(folder / names[-1], documents.alto(blocks))
    _write(folder / "mets.xml", documents.mets(names, logical))


def _scans(path: Path, news: News) -> None:
    first, *rest = (documents.scan(_page(text)) for _, text in news)
    first.save(path, save_all=True, append_images=rest, dpi=(300, 300))


def _mhtml(path: Path, news: News) -> None:
    message = EmailMessage()
    message.add_related(documents.web_page(news[0][0], _paragraphs(news)), subtype="html")
    path.write_bytes(bytes(message))


def _word(path: Path, news: News) -> None:
    document = docx.Document()
    for paragraph in _paragraphs(news):
        document.add_paragraph(paragraph)
    document.save(str(path))


def _zip(path: Path, news: News) -> None:
    with ZipFile(path, "w", ZIP_DEFLATED) as archive:
        for number, (_, text) in enumerate(news):
            archive.writestr(f"{number // 100}/{number}.txt", text)


def _folder(path: Path, news: News) -> None:
    path.mkdir()
    for number, (_, text) in enumerate(news):
        _write(path / f"{number}.txt", text)


def _alto(path: Path, news: News) -> None:
    _write(path, documents.alto(*(_blocks(text) for _, text in news)))


def _hocr(path: Path, news: News) -> None:
    _write(path, documents.hocr(*(_blocks(text) for _, text in news)))


def _page_xml(path: Path, news: News) -> None:
    _write(path, documents.page_xml(_blocks("\n".join(_paragraphs(news)))))


def _pdf(path: Path, news: News) -> None:
    path.write_bytes(documents.pdf(*(_page(text) for _, text in news)))


def _html(path: Path, news: News) -> None:
    _write(path, documents.web_page(news[0][0], _paragraphs(news)))


def _text(path: Path, news: News) -> None:
    _write(path, "\n".join(_paragraphs(news)))


KINDS = [
    Kind("records.jsonl", _jsonl, 100, 20_000),
    Kind("table.csv", _csv, 100, 20_000),
    Kind("table.xlsx", _excel, 100, 20_000),
    Kind("label-studio.json", _label_studio, 100, 20_000),
    Kind("doccano.zip", _doccano, 100, 20_000),
    Kind("alto.xml", _alto, 1, 1_000),
    Kind("hocr.html", _hocr, 1, 1_000),
    Kind("page.xml", _page_xml, 1, 200),
    Kind("mets", _mets, 10, 1_000),
    Kind("text-layer.pdf", _pdf, 1, 200),
    Kind("scanned.pdf", _scans, 1, 10),
    Kind("scan.tif", _scans, 1, 10),
    Kind("page.html", _html, 1, 200),
    Kind("page.mhtml", _mhtml, 1, 200),
    Kind("plain.txt", _text, 1, 200),
    Kind("word.docx", _word, 1, 200),
    Kind("texts", _folder, 10, 5_000),
    Kind("texts.zip", _zip, 10, 5_000),
]
