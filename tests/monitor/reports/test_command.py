import json
from io import StringIO

import docx
import pytest
from django.core.management import call_command

from ml.messages import UserError
from monitor.management.base import MercekCommand
from monitor.reports.models import Report
from tests.press import decide


@pytest.fixture
def run(archive, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(MercekCommand, "prepare", lambda *_: None)  # the database is migrated

    def run(line=""):
        call_command("report", *line.split(), stdout=(out := StringIO()), stderr=StringIO())
        return out.getvalue().strip()

    return run


def test_with_no_options_it_writes_a_turkish_word_file_and_overwrites_none(articles, run):
    assert run() == "mercek-2025-07-01-2025-09-30-tr-draft.docx"
    assert docx.Document(second := run()).paragraphs[0].text == "Basında nefret söylemi"
    assert second.endswith("draft-2.docx")
    assert not Report.objects.exists()


def test_an_empty_archive_gives_a_report_that_says_so(run, tmp_path):
    assert "No article was collected" in (tmp_path / run("--language en --out r.html")).read_text()


def test_it_publishes_and_later_tells_what_has_changed(articles, run, analyst, tmp_path):
    article = articles["kale-1"]
    run(f"--period 2025-Q2 --group syrian --example {article.id} --publish --out first.json")
    saved = f"--id {Report.objects.get().id}"
    assert run(f"{saved} --changes") == "Nothing has changed."
    decide(analyst, article, "not_hateful", replacing=article.decisions.get().id)
    assert "Kale / Confirmed articles: 3 -> 2" in run(f"{saved} --changes --language en")
    run(f"{saved} --out again.json")
    first, again = (json.loads((tmp_path / f"{n}.json").read_bytes()) for n in ("first", "again"))
    assert first == again
    assert [b["article"] for b in again["blocks"] if b["kind"] == "example"] == [article.id]


@pytest.mark.parametrize(
    ("line", "fault"),
    [
        ("--period spring", "write it as 2026"),
        ("--since 2025-01-01", "both --since and --until"),
        ("--since 2025-02-30 --until 2025-03-01", "Check --since"),
        ("--group martian", "Check --group"),
        ("--example 9999", "not among"),
        ("--id 9999", "no report 9999"),
        ("--id 1 --group syrian", "Leave out --group"),
        ("--changes", "published report"),
        ("--publish --out report.pdf", ".docx, .html or .json"),
        ("--publish --out nowhere/report.docx", "folder that exists"),
    ],
)
def test_a_wrong_option_is_named_and_nothing_is_kept(run, tmp_path, line, fault):
    with pytest.raises(UserError) as error:
        run(line)
    assert fault in str(error.value)
    assert not Report.objects.exists()
    assert not list(tmp_path.iterdir())
