"""Short ways in which tests put files before the readers."""

import io
import shutil
from zipfile import ZIP_DEFLATED, ZipFile

import pytest
from hypothesis import HealthCheck, settings

from crawler.readers import files
from crawler.readers.rows import Fault, Found, Options

LINES = [
    "Belediye meclisi dün akşam toplandı ve yeni",
    "kütüphanenin yerini uzun uzun tartıştı. Öğren-",
    "ciler için ayrılan salon ilkbaharda açılacak.",
]
FLOWED = (
    "Belediye meclisi dün akşam toplandı ve yeni kütüphanenin yerini uzun uzun tartıştı. "
    "Öğrenciler için ayrılan salon ilkbaharda açılacak."
)

needs_tesseract = pytest.mark.skipif(not shutil.which("tesseract"), reason="Tesseract is absent")
seeded = settings(
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=60,
    suppress_health_check=list(HealthCheck),
)


def put(folder, name, content):
    path = folder / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return path


def rows(*paths):
    return list(files.read_all(paths, Options()))


def articles(*paths):
    found = rows(*paths)
    assert [str(row.error) for row in found if isinstance(row, Fault)] == []
    return [row.record for row in found if isinstance(row, Found)]


def texts(*paths):
    return [article.text for article in articles(*paths)]


def refusal(path):
    (fault,) = rows(path)
    return str(fault.error)


def zipped(members):
    content = io.BytesIO()
    with ZipFile(content, "w", ZIP_DEFLATED) as archive:
        for name, member in members.items():
            archive.writestr(name, member)
    return content.getvalue()


def encoded(image, kind, **options):
    content = io.BytesIO()
    image.save(content, kind, **options)
    return content.getvalue()
