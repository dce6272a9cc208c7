import json

import pytest

from crawler.readers.verdicts import ballot_of, verdict_of
from tests.sheets import (
    annotation,
    choice,
    delimited,
    lines,
    marked,
    read,
    records,
    region,
    saved,
    task,
    zipped,
)

TEXT = "😀 Pazar\r\nkalabalıktı. 🇹🇷 Kalleş Yunan yine geldi."
HATE, NONE = choice("Nefret"), choice("Nefret değil")


@pytest.fixture
def export(tmp_path):
    return lambda *tasks: saved(tmp_path / "project-3.json", list(tasks))


def example(number, text, *cats, entities=()):
    return {"id": number, "text": text, "cats": cats, "entities": entities, "Comments": []}


@pytest.mark.parametrize("name", ["label_studio.json", "doccano.zip"])
def test_the_real_exports_have_two_votes_and_their_spans_on_the_places(shared_data, name):
    found = records(shared_data / "peer_exports" / name)
    assert list(map(marked, found)) == [["Ankara"], ["İzmir"], ["Kadıköy"], ["Iğdır"]]
    assert {record.votes for record in found} == {(False, False)}


@pytest.mark.parametrize(
    ("ballot", "labels"),
    [
        (True, "Hate|HATE SPEECH|hate_speech|HateSpeech|Nefret Söylemi|NEFRET VAR|Evet|1"),
        (False, "Not Hate|non-hateful|NoHate|NEFRET DEGIL|Nefret söylemi içermiyor|Nötr|Saldırgan"),
        (False, "Does not contain hate speech|Hate: no|hate-free|Nefret değil (saldırgan)"),
        (None, "Anti-Armenian hate|Mülteci karşıtı nefret söylemi|Hateful (no target)"),
        ("unsure", "Emin değilim|Nefret olabilir"),
        (None, "Positive|Yer|Spor|Whatever"),
    ],
)
def test_labels_are_understood_by_their_words(ballot, labels):
    assert {label: ballot_of(label) for label in labels.split("|")} == dict.fromkeys(
        labels.split("|"), ballot
    )


def test_yes_is_a_vote_only_as_the_answer_to_a_question_about_hate():
    assert verdict_of([("relevant", "Yes")]) is None
    assert verdict_of([("relevant", "Yes"), ("is_hate", "No")]) is False


def test_hate_outweighs_offence_but_not_its_own_denial():
    assert verdict_of([("label", "Offensive"), ("label", "Hate")]) is True
    assert verdict_of([("label", "Not hate"), ("label", "Hate")]) == "unsure"


def test_each_coder_keeps_one_position_whoever_came_first(export):
    found = records(
        export(
            task("Bir.", annotation(10, HATE), annotation(9, NONE)),
            task("İki.", annotation({"id": 10, "email": "b@example.org"}, NONE)),
            task("Üç."),
        )
    )
    assert [record.votes for record in found] == [(False, True), (None, False), ()]


def test_cancelled_work_drafts_and_predictions_are_no_votes(export):
    skipped = annotation(1, HATE, region(TEXT, "Yunan"), was_cancelled=True)
    unsent = {"drafts": [annotation(3, HATE)], "predictions": [annotation(4, HATE)]}
    [record] = records(export(task(TEXT, skipped, annotation(2, NONE)) | unsent))
    assert (record.votes, record.spans) == ((False,), ())


def test_a_coders_last_annotation_counts_and_the_ground_truth_decides(export):
    later = annotation(1, HATE, updated_at="2025-02-04", ground_truth=True)
    earlier = annotation(1, NONE, updated_at="2025-02-03")
    [record], [(_, note)] = read(export(task(TEXT, later, earlier)))
    assert (record.votes, record.hateful) == ((True,), True)
    assert "more than once" in note


def test_annotations_that_name_no_coder_are_a_vote_each(export):
    [record] = records(export(task(TEXT, annotation(None, HATE), annotation(None, NONE))))
    assert record.votes == (True, False)


def test_two_ground_truths_are_two_votes_and_no_decision(export):
    truths = annotation(1, HATE, ground_truth=True), annotation(2, NONE, ground_truth=True)
    [record] = records(export(task(TEXT, *truths)))
    assert (record.votes, record.hateful) == ((True, False), None)


@pytest.mark.parametrize("shift", [0, 3, -1], ids=["code points", "UTF-16", "without the CR"])
def test_label_studios_passages_land_on_their_words(export, shift):
    marks = annotation(1, region(TEXT, "Kalleş Yunan", shift=shift))
    assert marked(*records(export(task(TEXT, marks)))) == ["Kalleş Yunan"]


def test_a_passage_over_a_line_break_is_found(export):
    across = region(TEXT, "Pazar\r\nkalabalıktı")
    across["value"]["text"] = "Pazar\r\\nkalabalıktı"
    assert marked(*records(export(task(TEXT, annotation(1, across))))) == ["Pazar\r\nkalabalıktı"]


def test_what_is_not_understood_is_noted_and_costs_no_article(export):
    odd = annotation(1, choice("Positive"), region("Başka sözler", "Başka"))
    found, notes = read(export(task(TEXT, odd), task("İki.", annotation(1, choice("Positive")))))
    assert [(record.votes, record.spans) for record in found] == [((), ())] * 2
    lost, unknown = (reason for _, reason in notes)
    assert ("passage" in lost, "'Positive'" in unknown) == (True, True)


def test_the_text_and_its_details_are_found_under_other_keys(export):
    data = {"gövde": TEXT, "Gazete": "Örnek", "tarih": "03.02.2025", "label": "spor"}
    [record] = records(export({"id": 8, "data": data}))
    assert (record.text, record.outlet, record.date.day, record.id) == (TEXT, "Örnek", 3, 8)


@pytest.mark.parametrize("name", ["min.json", "flat.csv"])
def test_label_studios_flat_exports_give_an_article_for_each_task(tmp_path, name):
    spans = [region(TEXT, "Yunan", "Hedef")["value"]]
    keys = ["id", "text", "title", "annotator", "annotation_id", "verdict", "span"]
    rows = [
        [5, TEXT, "Nefret", 2, 1, "Hate", spans],
        [5, TEXT, "Nefret", 1, 2, "Not hate", ""],
        [6, "İki.", "Nefret", "", "", "", ""],
    ]
    content = [dict(zip(keys, row, strict=True)) for row in rows]
    if name.endswith(".csv"):
        content = delimited([keys, [*rows[0][:-1], json.dumps(spans)], *rows[1:]])
    first, second = records(saved(tmp_path / name, content))
    assert (first.id, first.votes, marked(first), second.votes) == (5, (False, True), ["Yunan"], ())


def test_doccanos_members_become_coders_unless_they_saw_nothing(tmp_path):
    start = TEXT.index("Yunan") + 3
    members = {
        "zeynep.jsonl": lines(example(2, "İki.", "Hate"), example(1, TEXT, "Not hate")),
        "admin.jsonl": lines(example(1, TEXT), example(2, "İki.")),
        "ali.jsonl": lines(example(1, TEXT, "Hate", entities=[[start, start + 5, "Hedef"]])),
        "yeni.jsonl": "\n",
    }
    first, second = records(zipped(tmp_path / "export.zip", members))
    assert (first.votes, marked(first), second.votes) == ((True, False), ["Yunan"], (None, True))


@pytest.mark.parametrize(
    ("fields", "votes", "words"),
    [
        ({"label": ["Hate"]}, (True,), []),
        ({"label": [[3, 8, "Yer"]]}, (), ["Pazar"]),
        (
            {"entities": [{"label": "Yer", "start_offset": 3, "end_offset": 8}], "relations": []},
            (),
            ["Pazar"],
        ),
    ],
    ids=["classification", "sequence labelling", "relations"],
)
def test_each_kind_of_doccano_project_is_read(tmp_path, fields, votes, words):
    [record] = records(saved(tmp_path / "all.jsonl", lines({"id": 1, "text": TEXT, **fields})))
    assert (record.votes, marked(record)) == (votes, words)


def test_doccanos_csv_files_are_coders_too(tmp_path):
    members = {
        f"{name}.csv": delimited([["id", "text", "label", "Comments"], [1, TEXT, label, ""]])
        for name, label in [("a", "Hate#Spor"), ("b", "Normal")]
    }
    assert [r.votes for r in records(zipped(tmp_path / "export.zip", members))] == [(True, False)]


def test_the_question_about_hate_outweighs_the_others():
    assert verdict_of([("nefret", "Evet"), ("şiddet", "Hiçbiri")]) is True
    assert verdict_of([("label", "Hate"), ("tone", "Neutral")]) is True
    assert verdict_of([("is_not_hate", "Yes")]) is False
    assert verdict_of([("hate_or_not_hate", "Yes")]) is True


def test_a_task_that_only_points_to_its_text_is_refused(tmp_path):
    path = saved(tmp_path / "t.json", json.dumps([task("/data/upload/1/haber.txt")]))
    assert [("only the address" in reason) for _, reason in read(path)[1]] == [True]


def test_doccanos_members_are_read_together_among_other_files(tmp_path):
    members = {f"{name}.jsonl": lines(example(1, "Bir.", name)) for name in ("hate", "none")}
    found = records(zipped(tmp_path / "t.zip", members | {"not.txt": "İki."}))
    assert [(r.text, r.votes) for r in found] == [("Bir.", (True, False)), ("İki.", ())]
