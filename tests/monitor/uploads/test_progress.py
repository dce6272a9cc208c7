import gzip
import json

import pytest

from benchmarks.documents import pdf
from monitor.intake.importing import Importer
from tests.reading import put, zipped

pytestmark = pytest.mark.usefixtures("archive")

TEXT = "Pazar yerinde yeni tezgâhlar açıldı. " * 30
LINES = (json.dumps({"text": TEXT}) + "\n") * 300


def told(path):
    steps = []
    Importer(progress=lambda *step: steps.append(step)).read([path])
    return steps


@pytest.mark.parametrize("name", ["a.jsonl", "a.jsonl.gz", "a.csv"])
def test_a_text_file_tells_how_much_of_it_is_read(tmp_path, name):
    content = ("Metin\n" + f"{TEXT}\n" * 299 if name == "a.csv" else LINES).encode()
    path = put(tmp_path, name, gzip.compress(content, 0) if name.endswith("gz") else content)
    first, *_, last = told(path)
    size = path.stat().st_size // 1000
    assert 0 < first[1] < size
    assert last == ("Reading the file (kB)", size, size)


def test_a_pdf_counts_its_pages_and_a_zip_its_files(tmp_path):
    pages = pdf(["Birinci sayfa."], ["Son sayfa."])
    assert told(put(tmp_path, "a.pdf", pages)) == [("Reading pages", n, 2) for n in range(2)]
    packed = put(tmp_path, "a.zip", zipped({"a.pdf": pages, "b.jsonl": LINES, "c.txt": TEXT}))
    assert told(packed) == [("Reading files", n, 3) for n in range(3)]


def test_without_a_total_the_articles_are_counted(tmp_path):
    assert told(put(tmp_path, "a.txt", TEXT)) == [("Reading articles", 1, 0)]
