"""What a table holds comes back through the readers of `import_articles`."""

from datetime import date

import pytest

from crawler.models import Article
from crawler.readers import tables
from crawler.readers.rows import File, Options
from crawler.records import Incoming
from monitor.demo.samples import samples
from monitor.exports.formats import FORMATS
from monitor.exports.records import export
from monitor.intake.pipeline import take_in
from tests.press import HARMLESS, HOSTILE, NO_GROUP, store


def read_back(name, folder):
    path = folder / f"export.{name}"
    ids = Article.objects.order_by("id").values_list("id", flat=True)
    path.write_bytes(b"".join(FORMATS[name].write(ids, True)))
    return [row[1] for row in tables.read(File(path, path.name), Options())]


def as_json_lines_give_them():
    return [Incoming.model_validate(record) for record in export(Article.objects.all())]


@pytest.mark.parametrize("name", ["csv", "xlsx"])
def test_a_table_is_read_back_as_the_same_records(archive, name, tmp_path):
    take_in([sample.record(date(2025, 6, 1)) for sample in samples()])
    store('Satır\u2028ayracı; "tırnak" ve 😀\nbir haberde.', votes=[None, "unsure"], spans=[[0, 5]])
    store("", quarantined=True, url="https://example.org/1", id=17, page=3)
    assert read_back(name, tmp_path) == as_json_lines_give_them()


@pytest.mark.parametrize("name", ["csv", "xlsx"])
def test_a_text_that_starts_like_a_formula_is_read_back_unchanged(archive, name, tmp_path):
    store(f"- {HOSTILE}", title="=1+1", author="@yazar", hateful=True, spans=[[35, 47]])
    assert read_back(name, tmp_path) == as_json_lines_give_them()


@pytest.mark.parametrize("name", ["csv", "xlsx"])
def test_a_text_longer_than_a_cell_is_read_back_whole(archive, name, tmp_path):
    store(f"{NO_GROUP} " * 1100 + HARMLESS, hateful=False)
    assert read_back(name, tmp_path) == as_json_lines_give_them()
