import io
import json
import re
import zipfile

import pytest
from sklearn.metrics import cohen_kappa_score

from annotation.models import Vote
from ml.records import LabelledRecord
from tests.press import HARMLESS, HOSTILE, NO_GROUP, decide, finding, store, vote

PARTS = ("train", "dev", "test", "unresolved")


@pytest.fixture
def coded(blind, person, analyst):
    """Three articles with two blind votes each, two imported ones, and two that are left out."""
    first, second = person("ayse.kaya"), person("mehmet.demir")
    for day, verdicts in enumerate(["hh", "nn", "hn"], start=1):
        article = store(
            f"{HOSTILE} {day}", split="train", author="Gizli Yazar", date=f"2025-02-0{day}"
        )
        for coder, letter in zip((first, second), verdicts, strict=True):
            found = [finding(article, "Kalleş Yunan")] if letter == "h" else []
            vote(coder, "hateful" if found else "not_hateful", *found)
        if verdicts == "hh":
            decide(analyst, article, "hateful", finding(article, "Kalleş"))
    Vote.objects.update(note="özel not")
    store(NO_GROUP, split="dev", votes=[False, False])
    store("Pazarda domates ucuzladı, biber yerinde saydı.", split="test", hateful=False)
    store("Yarın hava açık olacak, rüzgâr kuzeyden esecek.")
    store(HARMLESS)
    vote(first, "unsure")


def data_set(client, **filters):
    with zipfile.ZipFile(io.BytesIO(client.get("/exports/research/", filters).getvalue())) as files:
        return {name: files.read(name).decode() for name in files.namelist()}


def rows(files, part):
    return [json.loads(line) for line in files[f"{part}.jsonl"].splitlines()]


def test_the_splits_hold_what_was_decided_in_a_form_that_trains(coded, analyst):
    files = data_set(analyst)
    assert {
        part: [(r["hateful"], r["decided_by"]) for r in rows(files, part)] for part in PARTS
    } == {
        "train": [(True, "review"), (False, "coders")],
        "dev": [(False, "coders")],
        "test": [(False, "import")],
        "unresolved": [(None, None)],
    }
    assert LabelledRecord.model_validate(rows(files, "train")[0]).passages == [(33, 39)]
    assert len(rows(data_set(analyst, since="2025-02-02"), "train")) == 1


def test_no_story_is_in_two_splits(archive, analyst):
    store(HARMLESS, outlet="Bir", split="train", hateful=False)
    store(HARMLESS, outlet="İki", split="test", hateful=False)
    files = data_set(analyst)
    assert [len(rows(files, part)) for part in PARTS] == [0, 0, 1, 0]
    assert json.loads(files["card.json"])["articles"] == 1


def test_a_coder_has_one_pseudonym_in_an_export_and_another_in_the_next(coded, analyst):
    votes, again = (rows(data_set(analyst), "votes") for _ in range(2))
    first, second = (v["coder"] for v in votes[:2])
    assert first != second
    assert [v["coder"] for v in votes] == [first, second, first, second, None, None, first, second]
    assert not {first, second} & {v["coder"] for v in again}
    assert votes[0]["findings"][0]["passages"] == [{"start": 33, "end": 45}]


def test_it_has_no_names_notes_or_times(coded, analyst):
    everything = "".join(data_set(analyst).values())
    assert not re.search(r"ayse|mehmet|Gizli Yazar|özel not|\d\d:\d\d:\d\d", everything)


def test_the_card_agrees_with_a_recount_of_the_files(coded, analyst):
    files = data_set(analyst)
    card = json.loads(files["card.json"])
    assert (card["selected"], card["articles"], card["coders"]) == (7, 5, 2)
    assert card["decided_by"] == {"coders": 2, "review": 1, "import": 1, "nobody": 1}
    assert card["votes"] == {"without_suggestion": 6, "imported": 2}
    assert card["findings_by_group"] == {"greek": 1}
    blind = [v["verdict"] for v in rows(files, "votes") if v["paired"] and v["coder"]]
    kappa = cohen_kappa_score(blind[::2], blind[1::2])
    assert card["agreement"]["blind"]["figures"]["cohen_kappa"]["value"] == pytest.approx(kappa)
    assert card["agreement"]["imported"]["n"] == 1
    assert f"| `cohen_kappa` | {kappa:.3f} |" in files["README.md"]
    assert "| `train.jsonl` | 1 | 1 | 0 |" in files["README.md"]


def test_the_card_is_english_and_owns_up_to_the_demo(archive, analyst, settings):
    assert "model-labelled" not in data_set(analyst)["README.md"]
    settings.MERCEK_DEMO = True
    analyst.cookies["django_language"] = "tr"
    card = data_set(analyst)["README.md"]
    assert "model-labelled" in card
    assert "Drawn at random" in card
