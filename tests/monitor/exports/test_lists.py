"""A filtered list as a file, from the page and from the command."""

import csv
import io
import json
import tracemalloc
import zipfile
from datetime import date, datetime

import openpyxl
import pytest
from django.core.management import call_command

from crawler.models import Article, Outlet
from ml.messages import UserError
from monitor.dashboards.forms import ArticlesForm
from monitor.exports import formats, records
from monitor.exports.filters import Filters
from monitor.exports.formats import FORMATS
from monitor.exports.records import export
from tests.press import HARMLESS, HOSTILE, NO_GROUP, decide, finding, store, vote

pytestmark = pytest.mark.usefixtures("archive")

FOUND = {"group": "greek", "category": "insult", "passages": [[33, 45]]}


@pytest.fixture
def three(archive):
    return [
        store(HOSTILE, id=1, outlet="Iğdır Sesi", date="2025-02-03", hateful=1, findings=[FOUND]),
        store(HARMLESS, id=2, outlet="Iğdır Sesi", date="2025-03-04", title="=1+1"),
        store(NO_GROUP, id=3, scope="ulusal"),
    ]


@pytest.fixture
def command(capsysbinary):
    def run(*arguments):
        call_command("export_articles", *map(str, arguments))
        return capsysbinary.readouterr().out

    return run


def ids_in(content):
    return [json.loads(line)["id"] for line in content.splitlines()]


def csv_rows(content):
    return list(csv.DictReader(io.StringIO(content.decode("utf-8-sig"), newline=""), delimiter=";"))


@pytest.mark.parametrize(
    ("filters", "ids"),
    [
        ({"measure": "confirmed", "category": "insult"}, [1]),
        ({"since": "2025-02-04"}, [2]),
        ({"q": "SURİYELİLER"}, [2]),
        ({"outlet": "-", "scope": "national"}, [3]),
        ({"group": "armenian"}, []),
    ],
)
def test_the_page_and_the_command_take_the_same_filters(three, analyst, command, filters, ids):
    assert ids_in(analyst.get("/exports/jsonl/", filters).getvalue()) == ids
    assert ids_in(command(*(f"--{name}={value}" for name, value in filters.items()))) == ids


def test_programs_have_every_filter_of_the_page():
    assert set(Filters.model_fields) == set(ArticlesForm.base_fields)


def test_a_download_has_the_order_of_its_list_and_the_command_that_of_arrival(
    three, analyst, command, monkeypatch
):
    monkeypatch.setattr(records, "BATCH_SIZE", 2)
    assert ids_in(analyst.get("/exports/jsonl/").getvalue()) == [2, 1, 3]
    assert ids_in(command()) == [1, 2, 3]
    assert ids_in(command("--outlet", "IĞDIR SESİ")) == [1, 2]


def test_the_list_links_to_each_format_with_its_filters(three, analyst):
    page = analyst.get("/articles/?group=greek&measure=confirmed").text
    for name, kind in FORMATS.items():
        address = f"/exports/{name}/?measure=confirmed&group=greek"
        assert address.replace("&", "&amp;") in page
        response = analyst.get(address)
        assert response["Content-Disposition"].endswith(f'.{kind.suffix}"')
        assert response.getvalue()


def test_a_wrong_filter_leads_back_to_the_list_and_exports_nothing(three, analyst):
    assert analyst.get("/exports/csv/?group=martian").url == "/articles/?group=martian"
    assert analyst.get("/exports/pdf/").status_code == 404


def test_a_table_keeps_what_people_decided_apart_from_what_the_model_thinks(three, analyst):
    store(f"{HOSTILE} Yine.", id=4)
    rows = {row["id"]: row for row in csv_rows(analyst.get("/exports/csv/").getvalue())}
    columns = ("hateful", "confirmed_groups", "confirmed_passages", "model_flagged", "model_groups")
    assert [rows["1"][name] for name in columns] == ["true", "greek", "Kalleş Yunan", "", ""]
    assert [rows["4"][name] for name in columns] == ["", "", "", "true", "greek"]
    assert rows["2"]["title"] == "'=1+1"


def test_the_ending_of_the_output_chooses_the_format(three, command, tmp_path):
    assert command("-o", tmp_path / "liste.XLSX", "--until", "2025-02-28") == b""
    header, row = openpyxl.load_workbook(tmp_path / "liste.XLSX").active.values
    cells = dict(zip(header, row, strict=True))
    assert (cells["mercek_id"], cells["text"]) == (three[0].id, HOSTILE)
    assert cells["date"] == datetime.fromisoformat("2025-02-03")


def test_a_record_has_its_outlets_city_and_scope_and_its_story(three):
    Outlet.objects.update(scope="local", city="Iğdır")
    store(HARMLESS, outlet="Başka Gazete")
    rows = list(export(Article.objects.all()))
    assert [(row["scope"], row["city"]) for row in rows[1:3]] == [
        ("local", "Iğdır"),
        ("national", None),
    ]
    assert rows[1]["cluster"] == rows[3]["cluster"] != rows[0]["cluster"]


def test_a_record_has_the_findings_that_stand_and_the_spans_of_everyone(volunteer, analyst):
    article = store(HOSTILE)
    vote(volunteer, "hateful", finding(article, "sözünü", category="enmity"))
    decide(analyst, article, "hateful", finding(article, "Kalleş Yunan"))
    [row] = export([article.id, 999_999])
    assert [(f["category"], f["passages"]) for f in row["findings"]] == [
        ("insult", [{"start": 33, "end": 45}])
    ]
    assert [HOSTILE[s["start"] : s["end"]] for s in row["spans"]] == ["Kalleş Yunan", "sözünü"]


@pytest.mark.parametrize("name", FORMATS)
def test_no_download_changes_with_a_blind_vote_or_score(blind, analyst, volunteer, name):
    def download():
        content = analyst.get(f"/exports/{name}/").getvalue()
        if not zipfile.is_zipfile(io.BytesIO(content)):
            return content
        with zipfile.ZipFile(io.BytesIO(content)) as files:
            return [files.read(file) for file in files.namelist() if "docProps" not in file]

    article = store(HOSTILE)
    before = download()
    vote(volunteer, "hateful", finding(article, "Kalleş Yunan"))
    article.prediction.delete()
    assert article.votes.exists()
    assert download() == before


def test_the_seal_holds_until_the_second_vote_except_for_the_command(
    blind, analyst, volunteer, second_volunteer, command
):
    def shown(content):
        row = json.loads(content)
        return row["withheld"], row["votes"], bool(row["prediction"])

    store(HOSTILE)
    vote(volunteer, "unsure")
    assert shown(analyst.get("/exports/jsonl/").getvalue()) == (True, [], False)
    assert shown(command()) == (False, ["unsure"], True)
    vote(second_volunteer, "not_hateful")
    assert shown(analyst.get("/exports/jsonl/").getvalue()) == (False, ["unsure", False], True)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--group", "martian"], "group: There is no 'martian'. Use one of "),
        (["--since", "dün"], '"since": Input should be a valid date'),
        (["--since", "2025-02-03", "--until", "2025-01-01"], "ends before it starts"),
        (["--outlet", "Yok Gazetesi"], "outlet: There is no 'Yok Gazetesi'"),
        (["-o", "liste.txt"], "Choose one with --format"),
        (["-o", "no/such/folder.csv"], "can't be written"),
        (["--format", "csv", "-o", "."], "is no file"),
    ],
)
def test_a_wrong_option_is_one_line(command, arguments, cause, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(UserError, match=cause):
        command(*arguments)
    assert not list(tmp_path.iterdir())


def test_an_export_that_fails_leaves_the_earlier_file(three, command, tmp_path, monkeypatch):
    def full_disk(*_arguments, **_options):
        raise OSError(28, "No space left on device")
        yield

    (tmp_path / "all.csv").write_text("earlier")
    monkeypatch.setattr(formats, "entries", full_disk)
    with pytest.raises(UserError, match="No space left"):
        command("-o", tmp_path / "all.csv")
    assert [file.read_text() for file in tmp_path.iterdir()] == ["earlier"]


@pytest.mark.parametrize("name", [name for name in FORMATS if name != "research"])
def test_memory_does_not_grow_with_the_list(name, monkeypatch):
    def peak(rows):
        tracemalloc.start()
        size = sum(map(len, FORMATS[name].write([article.id] * rows, False)))
        _, most = tracemalloc.get_traced_memory()
        tracemalloc.stop()
        assert size
        return most

    monkeypatch.setattr(records, "BATCH_SIZE", 20)
    article = store(f"{NO_GROUP} " * 300, date=date(2025, 2, 3))
    peak(1)
    assert peak(400) < 1.5 * peak(60)
