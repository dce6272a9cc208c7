import pytest

from crawler.models import Article, Outlet
from crawler.outlets import merge
from tests.press import HARMLESS, HOSTILE, NO_GROUP, store

pytestmark = pytest.mark.usefixtures("archive")


@pytest.mark.parametrize(
    "spelling",
    [
        "ÇELİK MANŞET",
        "CELIK MANSET",
        "Çelikmanşet",
        "Çelik-Manşet",
        "Çelik Manşet Gazetesi",
        "Çelik Manşet (gazetesi)",
        "celikmanset.com.tr",
        "https://www.celik-manset.com/",
    ],
)
def test_spellings_of_a_name_are_one_outlet(spelling):
    assert store(outlet="Çelik Manşet").outlet == store(HOSTILE, outlet=spelling).outlet


def test_other_names_are_other_outlets():
    for name in ("Yedi Sütun", "Yeni Sütun", "Yedi Sütun Ege", "Gazetesi", "Gazete Yedi"):
        store(outlet=name)
    assert Outlet.objects.count() == 5


def test_a_dash_names_no_outlet():
    assert store(outlet="—").outlet is None


def test_local_papers_of_one_name_in_two_cities_stay_apart():
    first = store(outlet="Yeni Sütun", scope="yerel", city="İzmir")
    second = store(outlet="Yeni Sütun", scope="yerel", city="Adana")
    assert (first.outlet.name, second.outlet.name) == ("Yeni Sütun", "Yeni Sütun (Adana)")
    assert store(HOSTILE, outlet="YENI SUTUN", city="IZMIR").outlet == first.outlet
    assert store(outlet="Yeni Sütun (Adana)", city="Adana") == second


def test_a_national_paper_is_one_outlet_wherever_it_is_printed():
    first = store(outlet="Yedi Sütun", scope="ulusal", city="İstanbul")
    assert store(HOSTILE, outlet="Yedi Sütun", city="Ankara").outlet == first.outlet


def test_records_fill_in_what_is_not_known_and_change_nothing_else():
    store(outlet="Yedi Sütun")
    store(HOSTILE, outlet="Yedi Sütun", scope="bölgesel")
    outlet = store(NO_GROUP, outlet="Yedi Sütun", scope="ulusal", city="Bursa").outlet
    assert (outlet.scope, outlet.city) == ("regional", "Bursa")


def test_after_a_merger_either_name_finds_the_articles_that_are_there():
    old, kept = store(outlet="7 Sütun", city="Bursa"), store(HOSTILE, outlet="Yedi Sütun")
    merge(old.outlet, kept.outlet)
    assert store(outlet="7 Sütun") == store(outlet="Yedi Sütun") == old
    assert store(HOSTILE, outlet="7 SÜTUN") == kept
    store(NO_GROUP, outlet="7 Sütun")
    assert list(Article.objects.values_list("outlet__name", "outlet__city")) == 3 * [
        ("Yedi Sütun", "Bursa")
    ]


def test_an_admin_renames_an_outlet_and_both_names_mean_it(admin):
    article = store(outlet="YEDISUTUN MEDYA")
    form = {"name": "Yedi Sütun", "scope": "local", "city": "Iğdır"}
    assert "Iğdır" in admin.post(f"/outlets/{article.outlet_id}/edit/", form, follow=True).text
    assert store(outlet="Yedi Sütun") == store(outlet="Yedisutun Medya") == article


def test_a_name_that_another_outlet_has_is_refused(admin):
    outlet = store(outlet="7 Sütun").outlet
    store(outlet="Yedi Sütun")
    page = admin.post(f"/outlets/{outlet.id}/edit/", {"name": "YEDİ SÜTUN"})
    assert "merge them" in page.text


def test_a_similar_name_is_offered_and_merged_only_when_confirmed(admin):
    misread, right = store(outlet="Yedi Sütıın").outlet, store(outlet="Yedi Sütun").outlet
    store(HARMLESS, outlet="Açık Pervaz")
    assert admin.get(f"/outlets/{misread.id}/edit/").context["alike"] == [right]
    address = f"/outlets/{misread.id}/merge/?into={right.id}"
    assert "be undone" in admin.get(address).text
    assert right.articles.count() == 1
    assert "Also known as: Yedi Sütıın" in admin.post(address, follow=True).text
    assert right.articles.count() == 2


def test_an_outlet_is_not_merged_into_itself(admin):
    outlet = store(outlet="Yedi Sütun").outlet
    page = admin.post(f"/outlets/{outlet.id}/merge/?into={outlet.id}", follow=True)
    assert "Choose the outlet to keep" in page.text
    assert outlet.articles.count() == 1


def test_the_list_is_searched_in_any_spelling(admin):
    store(outlet="Yedi Sütun"), store(outlet="Açık Pervaz")
    page = admin.get("/outlets/", {"name": "ACIK"})
    assert [(outlet.name, count) for outlet, count in page.context["rows"]] == [("Açık Pervaz", 1)]


def test_an_old_file_adds_nothing_after_its_paper_got_another_city(admin):
    details = {"outlet": "Yeni Sütun Gazetesi", "scope": "yerel", "city": "Urfa"}
    article = store(**details)
    form = {"name": "Yeni Sütun", "scope": "local", "city": "Şanlıurfa"}
    admin.post(f"/outlets/{article.outlet_id}/edit/", form)
    assert store(**details) == article


def test_an_old_file_adds_nothing_after_a_merger_across_cities():
    old = store(outlet="7 Sütun", scope="yerel", city="İzmit")
    merge(old.outlet, store(HOSTILE, outlet="Yedi Sütun", scope="yerel", city="Kocaeli").outlet)
    assert store(outlet="7 Sütun", scope="yerel", city="İzmit") == old


def test_spellings_of_a_namesake_are_one_outlet():
    store(outlet="Yeni Sütun", scope="yerel", city="İzmir")
    names = ("Yeni Sütun", "YENİ SÜTUN GAZETESİ", "yenisutun.com")
    assert len({store(outlet=name, scope="yerel", city="Adana") for name in names}) == 1
