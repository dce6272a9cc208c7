import pytest

from annotation.guideline import formatted
from annotation.models import Category, Guideline
from tests.press import HOSTILE, handed, store

pytestmark = pytest.mark.usefixtures("archive")


def save(client, text, after, **fields):
    form = {"text_tr": text, "after": after, **fields}
    return client.post("/guideline/edit/", form, follow=True)


def test_a_new_installation_explains_every_category_in_both_languages():
    first = Guideline.objects.get()
    for category in Category.objects.all():
        assert f"### {category.name_tr}" in first.text_tr
        assert f"### {category.name_en}" in first.text_en


def test_the_desk_has_the_newest_version_in_the_readers_language_or_in_turkish(analyst, volunteer):
    store()
    save(analyst, "Yeni kural", 1, text_en="A new rule")
    assert "A new rule" in handed(volunteer).text
    assert "Yeni kural" in volunteer.get("/desk/", headers={"Accept-Language": "tr"}).text
    save(analyst, "Son kural", 2)
    assert '<div class="prose" lang="tr"><p>Son kural' in handed(volunteer).text


def test_the_history_says_who_changed_what_and_a_version_can_be_restored(analyst, admin):
    save(analyst, "Bir\n\nİki", 1)
    page = save(admin, "Bir\r\n\r\nÜç", 2, summary="Örnek düzeltildi")
    assert page.context["changes"] == [(False, "İki"), (True, "Üç")]
    assert "Örnek düzeltildi" in page.text
    page = analyst.post("/guideline/2/restore/", {"after": 3}, follow=True)
    assert "Restores version 2" in page.text
    assert [str(v.author) for v in page.context["versions"]] == [
        "analyst",
        "admin",
        "analyst",
        "None",
    ]
    assert Guideline.objects.latest().text_tr == "Bir\n\nİki"


def test_the_second_of_two_editors_is_told_and_keeps_their_text(analyst, admin):
    save(analyst, "Analistin metni", 1)
    page = save(admin, "Yöneticinin metni", 1)
    assert "Someone saved the guideline" in page.text
    assert "<ins>Analistin metni</ins>" in page.text
    assert "Yöneticinin metni</textarea>" in page.text
    assert "Someone saved" in admin.post("/guideline/1/restore/", {"after": 1}, follow=True).text
    assert Guideline.objects.latest().text_tr == "Analistin metni"
    save(admin, "Yöneticinin metni", page.context["after"])
    assert Guideline.objects.latest().text_tr == "Yöneticinin metni"


def test_a_preview_or_an_unchanged_text_adds_no_version(analyst):
    save(analyst, "Bir\nİki", 1)
    assert "<strong>İki</strong>" in save(analyst, "**İki**", 2, preview="").text
    save(analyst, "Bir\r\nİki", 2)
    assert Guideline.objects.count() == 2
    save(analyst, "Bir\n\nİki", 2)
    assert Guideline.objects.count() == 3


@pytest.mark.parametrize(
    ("source", "tag"),
    [
        ("<script>alert(1)</script>", "<script"),
        ("a <b onclick=x>b</b>", "<b"),
        ("[a](javascript:alert(1))", "<a"),
        ("![a](/static/icon.svg)", "<img"),
        ("# Başlık", "<h1"),
    ],
)
def test_formatting_cannot_bring_in_markup_of_its_own(source, tag):
    assert tag not in formatted(source)


def test_a_new_category_reaches_the_desk_and_can_be_moved_to_another_key(admin, volunteer):
    store()
    form = {"slug": "denial", "name_tr": "İnkâr", "name_en": "Denial"}
    admin.post("/guideline/categories/new/", form)
    assert 'data-category="denial" data-key="6"' in handed(volunteer).text
    added = Category.objects.last()
    admin.post("/guideline/categories/", {"up": added.id})
    admin.post(f"/guideline/categories/{added.id}/", {**form, "slug": "other"})
    assert 'data-category="denial" data-key="5"' in handed(volunteer).text


def test_only_a_category_that_no_finding_uses_can_be_removed(admin):
    store(HOSTILE, hateful=True, findings=[{"category": "insult"}])
    for category in Category.objects.all()[:3]:
        page = admin.post(f"/guideline/categories/{category.id}/", {"remove": ""}, follow=True)
        assert ("Findings use this category" in page.text) == (category.slug == "insult")
    assert [c.slug for c in Category.objects.all()] == ["insult", "symbolization", "exclusion"]
