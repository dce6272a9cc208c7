import re

import pytest
from django.utils import translation

from crawler.models import Outlet, TargetGroup
from monitor.dashboards.forms import ArticlesForm
from tests.press import NO_GROUP, store

pytestmark = pytest.mark.usefixtures("archive")


def drawn(**filters):
    form = ArticlesForm(filters)
    return "".join(form.first_line() + form.more())


def test_a_new_name_shows_at_once_and_as_text():
    store(NO_GROUP, outlet="Sahil Postası")
    assert ">Sahil Postası<" in drawn()
    Outlet.objects.update(name="Dağ <Postası>")
    TargetGroup.objects.filter(slug="syrian").update(name_tr="Yeni ad", name_en="Yeni ad")
    assert ">Dağ &lt;Postası&gt;<" in drawn()
    assert ">Yeni ad<" in drawn()


def test_one_forms_values_and_language_do_not_show_in_the_next():
    with translation.override("en"):
        plain = drawn()
        filled = drawn(q="kitap", group="syrian", city="Van", since="yesterday")
        assert re.findall('value="([^"]+)" selected', filled) == ["syrian", "Van"]
        assert 'value="kitap"' in filled
        assert "Enter a valid date." in filled
        assert drawn() == plain
    with translation.override("tr"):
        assert ">Tümü<" in drawn()
