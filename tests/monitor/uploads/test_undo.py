import io
from itertools import permutations
from pathlib import Path

import pytest
from PIL import Image

from annotation import decisions
from annotation.models import Assignment, Decision, QueueItem
from crawler.models import Article, Outlet, Scan
from crawler.readers.rows import Found, Place
from crawler.records import Scanned
from crawler.search import matching
from ml.messages import UserError, no_progress
from monitor.exports.records import export
from monitor.intake import importing, undoing
from monitor.intake.undoing import undo, undo_upload
from monitor.jobs.models import Job
from tests.press import HARMLESS, HOSTILE, NO_GROUP, decide, decision, handed, store, vote

FOUND = [{"group": "greek", "category": "insult", "passages": [[33, 45]]}]
LABELLED = {"text": HOSTILE, "hateful": True, "votes": [True, False], "findings": FOUND}


def state():
    """All that the archive and the queue say of each article."""
    records = {row["text"]: {**row, "prediction": None} for row in export(Article.objects.all())}
    queue = set(QueueItem.objects.values_list("article__text", "state"))
    return (
        records,
        queue,
        set(Assignment.objects.filter(done=False).values_list("item__article__text")),
    )


def test_undo_removes_its_articles_with_their_own_labels_and_they_can_come_again(bring, admin):
    rows = [LABELLED, {"text": HARMLESS}, {"text": NO_GROUP, "votes": [False, False]}]
    upload = bring(*rows)
    admin.post(f"/imports/{upload.id}/undo/")
    assert (Article.objects.count(), list(matching("Yunan"))) == (0, [])
    assert "admin undid this import" in admin.get(f"/imports/{upload.id}/").text
    assert bring(*rows).added == 3


@pytest.mark.parametrize(
    "labels",
    [LABELLED, {"votes": [False, False]}, {"votes": [True]}, {"spans": [[0, 2]], "split": "dev"}],
    ids=["decision", "harmless votes", "hateful vote", "span and split"],
)
def test_an_earlier_article_is_left_as_it_was_and_is_read_again(bring, volunteer, labels):
    article = store(HOSTILE, split="test")
    before = state()
    upload = bring({"text": HOSTILE, **labels})
    assert state() != before
    undo(upload, None)
    assert state() == before
    assert handed(volunteer).context["article"] == article


def test_an_article_that_only_its_votes_had_queued_leaves_the_queue(bring):
    store(NO_GROUP)
    before = state()
    undo(bring({"text": NO_GROUP, "votes": [True]}), None)
    assert state() == before


def test_its_outlets_and_scans_go_with_their_last_article(
    archive, django_capture_on_commit_callbacks
):
    known = Outlet.objects.create(name="Eski", key="eski")
    Image.new("L", (9, 9)).save(image := io.BytesIO(), "PNG")
    rows = [
        Found(Place("a"), Scanned(text=HARMLESS, outlet=name, scan=image.getvalue()))
        for name in ("Eski", "Yanlış")
    ]
    importer = importing.Importer()
    importer.take(rows, ["a"])
    file = Path(Scan.objects.get().file.path)
    with django_capture_on_commit_callbacks(execute=True):
        undo(importer.upload, None)
    assert list(Outlet.objects.filter(name__in=["Eski", "Yanlış"])) == [known]
    assert (Scan.objects.count(), file.exists()) == (0, False)


def test_labels_that_were_here_before_stay(bring, volunteer):
    store(HOSTILE)
    vote(volunteer, "unsure")
    store(HARMLESS, hateful=False, spans=[[0, 8]])
    before = state()
    undo(bring(LABELLED | {"votes": []}, {"text": HARMLESS, "hateful": False, "votes": [0]}), None)
    assert state() == before


ROWS = [
    {"text": HOSTILE, "votes": [False, False], "split": "dev"},
    LABELLED | {"split": "test"},
    {"text": HOSTILE.replace(" ", "  "), "spans": [[0, 2]]},
]


@pytest.mark.parametrize("order", list(permutations(range(3), 2)))
def test_undoing_imports_of_one_article_leaves_what_the_others_would_have(bring, order):
    def labels():
        [record] = state()[0].values()
        return [record[key] for key in ("hateful", "votes", "split")], len(record["spans"])

    uploads = dict(enumerate(map(bring, ROWS)))
    seen = []
    for number in order:
        undo(uploads.pop(number), None)
        seen.append((list(uploads), labels()))
    undo(*uploads.values(), None)
    assert not Article.objects.exists()
    for standing, found in seen:
        again = [bring(ROWS[number]) for number in standing]
        assert labels() == found
        for upload in again:
            undo(upload, None)


@pytest.mark.parametrize("work", ["vote", "decision"])
def test_an_import_that_someone_has_worked_on_stays_whole(bring, admin, volunteer, work):
    upload = bring({"text": HARMLESS}, {"text": NO_GROUP, "votes": [True]})
    if work == "vote":
        vote(volunteer, "not_hateful")
    else:
        decide(admin, Article.objects.get(text=NO_GROUP), "not_hateful")
    assert len(admin.get(f"/imports/{upload.id}/undo/").context["worked_on"]) == 1
    assert "can no longer be undone" in admin.post(f"/imports/{upload.id}/undo/", follow=True).text
    assert Article.objects.count() == 2


def test_an_import_stays_once_its_decision_was_copied_to_another_article(bring, analyst):
    bring({"text": HOSTILE, "outlet": "Başka", "votes": [True]})
    upload = bring(LABELLED)
    ruling = decisions.Ruling("hateful", copied_from=Decision.objects.get())
    decisions.decide(
        Article.objects.exclude(outlet=None).get(), analyst.user.id, ruling, replacing=None
    )
    with pytest.raises(UserError, match="can no longer be undone"):
        undo(upload, None)


def test_a_vote_on_an_article_that_it_only_repeated_is_no_obstacle(bring, volunteer):
    earlier = store(HARMLESS)
    upload = bring({"text": HARMLESS}, {"text": NO_GROUP})
    vote(volunteer, "not_hateful")
    undo(upload, None)
    assert (Article.objects.get(), decision(earlier)) == (earlier, "not_hateful")


def test_a_large_import_is_undone_by_a_job_that_spares_a_late_vote(bring, volunteer, monkeypatch):
    monkeypatch.setattr(undoing, "BATCH_SIZE", 1)
    upload = bring({"text": HARMLESS}, {"text": NO_GROUP})
    undo(upload, None)
    vote(volunteer, "not_hateful")
    for _ in range(2):
        undo_upload(no_progress, **Job.objects.get(kind="undo_import").parameters)
        assert Article.objects.get().text == HARMLESS


def test_an_import_that_is_undone_while_it_runs_stops(archive, tmp_path, monkeypatch):
    monkeypatch.setattr(importing, "BATCH_SIZE", 1)
    importer = importing.Importer(progress=lambda _, done, __: done and undo(importer.upload, None))
    (path := tmp_path / "a.csv").write_text(f"text\n{HARMLESS}\n{NO_GROUP}\n", "utf-8")
    with pytest.raises(UserError, match="undone while it ran"):
        importer.read([path])
    assert (Article.objects.count(), importer.upload.state) == (0, "undone")
