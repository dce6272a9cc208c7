import json

import pytest

from annotation.labels import labels_of
from crawler.models import Article
from monitor.exports import peers
from monitor.exports.formats import FORMATS
from monitor.exports.records import export
from monitor.intake.importing import Importer
from monitor.intake.undoing import undo
from tests.press import HARMLESS, NO_GROUP, write_rows
from tests.sheets import annotation, choice, lines, region, saved, task

pytestmark = pytest.mark.usefixtures("archive")

TEXT = "😀 Pazar kalabalıktı.\nKalleş Yunan yine sözünü tutmadı."
FOUND = {"group": "greek", "category": "insult", "passages": [[21, 33]]}
ROWS = [
    {"id": 7, "text": TEXT, "title": "Pazar", "outlet": "Örnek", "date": "2025-02-03"}
    | {"hateful": True, "votes": [True, False], "findings": [FOUND], "spans": [[2, 7]]},
    {"id": "b-2", "text": HARMLESS, "votes": [None, "unsure"], "page": 3},
    {"id": 9, "text": NO_GROUP},
]


def bring(path):
    importer = Importer()
    importer.read([path])
    return importer.upload


def archive():
    return [{**row, "prediction": None} for row in export(Article.objects.all())]


def written(name):
    ids = list(Article.objects.order_by("id").values_list("id", flat=True))
    return b"".join(FORMATS[name].write(ids, True))


@pytest.fixture
def upload(tmp_path):
    return bring(write_rows(tmp_path / "rows.jsonl", *ROWS))


@pytest.mark.parametrize("name", [*peers.FORMATS, "csv", "xlsx"])
def test_an_export_comes_back_with_its_votes_decision_and_findings(upload, tmp_path, name):
    before = archive()
    path = saved(tmp_path / f"export.{FORMATS[name].suffix}", written(name))
    again = bring(path)
    assert (again.duplicates, again.entries.exclude(template="").count()) == (3, 0)
    undo(again, None)
    undo(upload, None)
    assert bring(path).added == 3
    assert archive() == before


def test_label_studio_gets_an_annotation_for_each_vote_and_offsets_in_code_points(upload):
    first, second, decision, loose = json.loads(written("label-studio"))[0]["annotations"]
    verdicts = [a["result"][0]["value"]["choices"] for a in (first, second, decision)]
    assert verdicts == [["hateful"], ["not_hateful"], ["hateful"]]
    assert [a["ground_truth"] for a in (first, second, decision)] == [False, False, True]
    passages = [decision["result"][1]["value"], loose["result"][0]["value"]]
    assert [TEXT[p["start"] : p["end"]] for p in passages] == ["Kalleş Yunan", "Pazar"]


def test_doccano_gets_utf16_offsets_and_the_same_keys_in_every_line(upload):
    examples = [json.loads(line) for line in written("doccano").splitlines()]
    assert examples[0]["entities"] == [[3, 8, "passage"], [22, 34, "greek / insult"]]
    assert len({tuple(example) for example in examples}) == 1
    assert all(value is not None for example in examples for value in example.values())


def test_a_vote_cast_in_doccano_stands_after_those_that_were_sent(upload, tmp_path):
    example = json.loads(written("doccano").splitlines()[1]) | {"cats": ["hateful"]}
    undo(upload, None)
    bring(saved(tmp_path / "ali.jsonl", lines(example)))
    assert archive()[0]["votes"] == [None, "unsure", True]


def test_a_coders_passage_belongs_to_their_vote_with_the_names_that_it_has(tmp_path):
    hateful = annotation(1, choice("Nefret", "Hakaret"), region(TEXT, "Kalleş Yunan", "Yunanlar"))
    harmless = annotation(2, choice("Nefret değil"), region(TEXT, "Pazar", "Yer"))
    bring(saved(tmp_path / "project.json", [task(TEXT.replace("\n", "\r\n"), hateful, harmless)]))
    article = Article.objects.get()
    labels = labels_of([article])[article.id]
    [finding] = labels.findings_of(labels.votes[0])
    assert (finding.group.slug, finding.category.slug) == ("greek", "insult")
    assert [article.text[start:end] for start, end in labels.spans] == ["Pazar", "Kalleş Yunan"]
    assert article.queue_item.state == "review"
