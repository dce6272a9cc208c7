import gzip
import json
from datetime import date

import pytest
from django.core.management import call_command

from crawler.models import Article
from ml.messages import UserError
from monitor.demo.samples import samples
from tests.press import (
    GARBLED,
    HARMLESS,
    HOSTILE,
    NO_GROUP,
    decide,
    decision,
    store,
    vote,
    write_rows,
)
from tests.processes import mercek

pytestmark = pytest.mark.usefixtures("archive")


@pytest.fixture
def run(capsys):
    def run(*arguments):
        call_command(*map(str, arguments))
        out, err = capsys.readouterr()
        return [json.loads(line) for line in out.splitlines()], err.splitlines()

    return run


def test_good_rows_load_and_each_bad_one_is_named_by_its_line(run, tmp_path):
    file = write_rows(
        tmp_path / "rows.jsonl",
        {"text": HARMLESS},
        {"title": "Metni yok"},
        {"text": NO_GROUP, "date": "dün"},
        {"text": NO_GROUP, "hateful": "belki"},
        {"text": NO_GROUP, "findings": [{"group": "martian"}]},
        {"text": HARMLESS},
        {"text": HOSTILE},
    )
    file.write_bytes(file.read_bytes() + b'{"text": "yar')
    [counts], errors = run("import_articles", file, "--json")
    assert counts == {"added": 2, "duplicates": 1, "rejected": 5}
    causes = {
        2: '"text" is missing',
        3: "no date",
        4: "no label",
        5: "martian",
        8: "not valid JSON",
    }
    for error, (line, cause) in zip(errors, causes.items(), strict=True):
        assert f"line {line}:" in error
        assert cause in error


def test_a_file_that_was_cut_off_keeps_its_whole_rows(run, tmp_path):
    rows = "".join(json.dumps({"text": f"{NO_GROUP} {n**7}"}) + "\n" for n in range(600))
    file = tmp_path / "cut.jsonl.gz"
    file.write_bytes(gzip.compress(rows.encode())[:-300])
    [counts], [error] = run("import_articles", file, "--json")
    assert 0 < counts["added"] == Article.objects.count() < 600
    assert "can't be read" in error


def test_a_missing_file_stops_the_import_before_it_starts(run, tmp_path):
    good = write_rows(tmp_path / "good.jsonl", {"text": HARMLESS})
    with pytest.raises(UserError, match="There is no file"):
        run("import_articles", good, tmp_path / "missing.jsonl")
    assert not Article.objects.exists()


def test_an_import_of_nothing_fails(run, tmp_path):
    with pytest.raises(UserError, match="No article was read"):
        run("import_articles", write_rows(tmp_path / "empty.jsonl"))


def test_the_split_option_overrules_the_rows(run, tmp_path):
    file = write_rows(tmp_path / "rows.jsonl", {"text": HARMLESS, "split": "train"})
    run("import_articles", file, "--json", "--split", "dev")
    assert Article.objects.get().split == "dev"


def test_a_repeat_with_another_label_is_reported_and_changes_nothing(run, tmp_path):
    article = store(hateful=False)
    file = write_rows(tmp_path / "rows.jsonl", {"text": HARMLESS, "hateful": True})
    _, [error] = run("import_articles", file, "--json")
    assert "line 1: this article is here already" in error
    assert decision(article) == "not_hateful"


def test_an_export_has_what_came_in_and_what_was_found(run):
    found = {"group": "Yunanlar", "category": "insult", "passages": [{"start": 33, "end": 45}]}
    store(HOSTILE, id=5, date="3.2.2025", scope="Yerel", hateful=True, findings=[found], page=3)
    store(HARMLESS)
    (decided, undecided), _ = run("export_articles")
    expected = {"id": 5, "date": "2025-02-03", "scope": "local", "page": 3, "groups": ["greek"]}
    assert decided.items() >= expected.items()
    assert decided["findings"] == [{**found, "group": "greek", "in_title": False}]
    assert decided["spans"] == found["passages"]
    assert (decided["ocr"]["status"], decided["prediction"]) == ("clean", None)
    assert (undecided["date"], undecided["hateful"]) == (None, None)
    assert 0 <= undecided["prediction"]["score"] < 0.5


def test_an_export_is_read_back_whole_elsewhere_and_as_repeats_here(run, tmp_path):
    for sample in samples():
        store(**sample.record(date(2025, 6, 1)).model_dump())
    store("Satır\u2028ayracı ve 😀 bir haberde.", votes=[None, "unsure"], spans=[[0, 5]])
    store("", quarantined=True, url="https://example.org/1")
    store(GARBLED + " x", quarantined=False)
    exported, _ = run("export_articles")
    file = write_rows(tmp_path / "export.jsonl", *exported)

    [counts], errors = run("import_articles", file, "--json")
    assert (counts["duplicates"], errors) == (len(exported), [])
    assert mercek(tmp_path / "other", "import_articles", file).returncode == 0
    elsewhere = map(json.loads, mercek(tmp_path / "other", "export_articles").stdout.splitlines())
    for here, there in zip(exported, elsewhere, strict=True):
        assert there == here


def test_reading_an_export_back_decides_nothing_new(blind, run, tmp_path, volunteer, analyst):
    store(HARMLESS)
    vote(volunteer, "not_hateful")
    decide(analyst, store(NO_GROUP, votes=[False, "unsure"]), "unreadable")
    here, _ = run("export_articles")
    mercek(tmp_path / "other", "import_articles", write_rows(tmp_path / "export.jsonl", *here))
    there = [
        json.loads(row) for row in mercek(tmp_path / "other", "export_articles").stdout.splitlines()
    ]
    states = [(row["hateful"], row["awaits_vote"], row["unreadable"]) for row in there]
    assert states == [(None, True, False), (None, False, True)]


def test_the_tweets_import_whole_and_give_scikit_learns_kappa(run, shared_data):
    [counts], _ = run("import_articles", *(shared_data / "hate_tweets").glob("*.jsonl*"), "--json")
    [figures], _ = run("agreement", "--json")
    assert counts["added"] == figures["n"] == 10_146
    assert round(figures["cohen_kappa"], 4) == 0.9643
