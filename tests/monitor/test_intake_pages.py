from datetime import date

import pytest

from crawler.models import Keyword, Pattern, TargetGroup
from crawler.quality import current_filter, rebuild_language_model
from crawler.records import Incoming
from ml.messages import UserError, no_progress
from ml.ocr import load_filter
from monitor.demo.samples import samples
from monitor.intake.pipeline import take_in
from monitor.intake.reanalysis import reanalyse
from monitor.jobs.models import Job
from tests.press import GARBLED, HOSTILE, NO_GROUP, handed, store

LAZ = {"name_tr": "Lazlar", "name_en": "Laz", "slug": "laz", "spellings": "Laz", "queues": "on"}


def preview_and_save(client, address, form, preview="preview", save="save"):
    page = client.post(address, {**form, "action": preview})
    client.post(address, {**form, "action": save, "previewed": page.context["previewed"]})
    return page.context["preview"]


def test_quarantine_shows_the_reasons_and_marks_the_damage(analyst):
    article = store(GARBLED)
    assert article.ocr_reasons[0] in analyst.get("/quarantine/").text
    assert '<mark class="damage"' in analyst.get(f"/quarantine/{article.id}/").text


def test_a_corrected_article_keeps_its_original_and_joins_the_loop(analyst, volunteer):
    article = store(GARBLED)
    analyst.post(f"/quarantine/{article.id}/", {"text": HOSTILE})
    article.refresh_from_db()
    assert (article.text, article.original_text, article.ocr_status) == (HOSTILE, GARBLED, "clean")
    assert article.prediction.flagged
    assert handed(volunteer).context["article"] == article
    assert store(GARBLED) == article


def test_a_released_text_never_changes_again(analyst):
    article = store(GARBLED)
    analyst.post(f"/quarantine/{article.id}/", {"text": article.text.replace("\n", "\r\n")})
    analyst.post(f"/quarantine/{article.id}/", {"text": HOSTILE})
    released = store(GARBLED)
    assert (released.quarantined, released.text) == (False, article.text)


def test_a_new_group_is_previewed_saved_and_then_found_in_the_archive(admin):
    article = store("Lazların şenliği bu yıl da kalabalıktı.")
    page = admin.post("/lexicon/groups/new/", {**LAZ, "action": "preview", "sample": "Bir Laz."})
    assert [example.words for example in page.context["preview"].gained.examples] == [
        "Laz",
        "Lazların",
    ]
    assert not TargetGroup.objects.filter(slug="laz").exists()

    preview_and_save(admin, "/lexicon/groups/new/", LAZ)
    assert Job.objects.get().kind == "reanalyse"
    reanalyse(no_progress)
    assert article.groups.get().slug == "laz"
    assert "Lazların</mark>" in handed(admin).text


def test_a_change_that_was_not_previewed_is_shown_and_not_saved(admin):
    seen = admin.post("/lexicon/groups/new/", {**LAZ, "action": "preview"}).context["previewed"]
    changed = {**LAZ, "spellings": "Laz\nLazca", "action": "save", "previewed": seen}
    assert "preview" in admin.post("/lexicon/groups/new/", changed).context
    assert not TargetGroup.objects.filter(slug="laz").exists()


def test_an_exception_shows_what_would_be_lost(admin):
    article = store("Rum Meyhanesi bu akşam kapalı.")
    rum = TargetGroup.objects.get(slug="rum")
    form = {**LAZ, "spellings": rum.spellings, "exceptions": "Rum meyhanesi"}
    assert preview_and_save(admin, f"/lexicon/groups/{rum.id}/", form).lost.count == 1
    reanalyse(no_progress)
    assert not article.groups.exists()
    assert TargetGroup.objects.get(id=rum.id).slug == "rum"


def test_an_admins_own_pattern_flags_articles(admin):
    article = store("Mızıkçı Yunanlar masadan kalktı.")
    assert not article.prediction.flagged
    form = {"text": "mızıkçı", "family": "pre", "degree": 5}
    assert preview_and_save(admin, "/lexicon/patterns/new/", form).gained.count == 1
    reanalyse(no_progress)
    assert store(article.text).prediction.flagged


def test_a_watch_word_is_added_and_removed(admin):
    store(NO_GROUP)
    assert preview_and_save(admin, "/lexicon/words/new/", {"text": "park"}).gained.count == 1
    address = f"/lexicon/words/{Keyword.objects.get(text='park').id}/"
    assert preview_and_save(admin, address, {}, "preview_removal", "remove").lost.count == 1
    assert not Keyword.objects.filter(text="park").exists()


@pytest.mark.parametrize(
    ("part", "form"),
    [
        ("groups", {**LAZ, "spellings": "Laz(.*)+"}),
        ("words", {"text": "[GRUP]"}),
        ("patterns", {"text": "mızıkçı", "family": "pre", "degree": 99}),
    ],
)
def test_a_line_that_cannot_be_searched_for_is_explained(admin, part, form):
    before = Pattern.objects.count()
    page = admin.post(f"/lexicon/{part}/new/", {**form, "action": "preview"})
    assert "errorlist" in page.text
    assert ("preview" in page.context, Pattern.objects.count()) == (False, before)


def test_the_language_model_is_built_from_the_archive_and_then_used(archive):
    with pytest.raises(UserError, match="words"):
        rebuild_language_model(no_progress)
    assert current_filter() is load_filter(None)
    records = [sample.record(date(2025, 6, 1)) for sample in samples()]
    words = [record.text.split() for record in records if record.hateful is not None]
    rotations = [w[turn:] + w[:turn] for w in words for turn in range(0, 56, 4)]
    take_in([Incoming(text=" ".join(rotated)) for rotated in rotations])
    assert rebuild_language_model(no_progress)["articles"] > 1000
    assert current_filter() is not load_filter(None)
    assert (store(GARBLED).quarantined, store(NO_GROUP).quarantined) == (True, False)
