import re
from pathlib import Path

import polib
import pytest

CATALOGUE = Path(__file__).parents[2] / "locale" / "tr" / "LC_MESSAGES" / "django.po"


def forms(entry):
    return list(entry.msgstr_plural.values()) or [entry.msgstr]


def test_every_message_is_translated_with_the_same_fields():
    entries = polib.pofile(CATALOGUE)
    assert len(entries) > 300
    for entry in entries:
        assert entry.translated(), entry.msgid
        for turkish in forms(entry):
            assert {*re.findall(r"%\(\w+\)s", turkish)} == {*re.findall(r"%\(\w+\)s", entry.msgid)}


def test_the_compiled_catalogue_is_up_to_date():
    compiled = polib.mofile(CATALOGUE.with_suffix(".mo"))
    assert {e.msgid: forms(e) for e in compiled} == {
        e.msgid: forms(e) for e in polib.pofile(CATALOGUE)
    }


@pytest.mark.parametrize(("language", "words"), [("tr", "Giriş yap"), ("en", "Log in")])
def test_the_language_follows_the_browser_until_it_is_switched(archive, client, language, words):
    assert words in client.get("/login/", headers={"Accept-Language": language}).text
    client.post("/language/", {"language": language})
    assert words in client.get("/login/", headers={"Accept-Language": "de,en,tr"}).text
