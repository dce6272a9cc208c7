"""Writing tables and other tools' exports, and reading them back as rows."""

import csv
import io
import json
import zipfile

import openpyxl

from crawler.readers import files
from crawler.readers.rows import Fault, Found, Options


def delimited(rows, separator=",", line_end="\r\n"):
    text = io.StringIO(newline="")
    csv.writer(text, delimiter=separator, lineterminator=line_end).writerows(rows)
    return text.getvalue()


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    return book


def saved(path, content):
    """Text, bytes, a workbook, or anything else as JSON."""
    if isinstance(content, openpyxl.Workbook):
        content.save(path)
    elif isinstance(content, str | bytes):
        path.write_bytes(content.encode() if isinstance(content, str) else content)
    else:
        path.write_text(json.dumps(content))
    return path


def zipped(path, members):
    with zipfile.ZipFile(path, "w") as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return path


def lines(*rows):
    return "".join(json.dumps(row) + "\n" for row in rows)


def read(path, **columns):
    """The records, and the faults as (line, message)."""
    rows = list(files.read(path, Options(columns)))
    faults = [(row.place.line, str(row.error)) for row in rows if isinstance(row, Fault)]
    return [row.record for row in rows if isinstance(row, Found)], faults


def records(path, **columns):
    found, faults = read(path, **columns)
    assert faults == []
    return found


def marked(record):
    return [record.text[start:end] for start, end in record.passages]


def choice(*labels, question="label"):
    return {"from_name": question, "type": "choices", "value": {"choices": list(labels)}}


def region(text, words, *labels, shift=0):
    start = text.index(words) + shift
    value = {"start": start, "end": start + len(words), "text": words, "labels": list(labels)}
    return {"from_name": "span", "type": "labels", "value": value}


def annotation(coder, *results, **more):
    return {"completed_by": coder, "result": list(results), **more}


def task(text, *annotations, **data):
    return {"id": 1, "data": {"text": text, **data}, "annotations": list(annotations)}
