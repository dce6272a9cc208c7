import pytest

from crawler.alphabet import alphabetical
from crawler.lexicon import current_lexicon, seed_lexicon
from crawler.models import Keyword
from ml.lexicon import starter_lexicon

pytestmark = pytest.mark.usefixtures("archive")


def test_a_new_database_gives_back_the_starter_lexicon():
    stored, starter = current_lexicon(), starter_lexicon()
    assert (stored.groups, stored.watch_words) == (starter.groups, starter.watch_words)
    assert [(p.family, p.degree, p.text, set(p.groups)) for p in stored.patterns] == [
        (p.family, p.degree, p.text, set(p.groups)) for p in starter.patterns
    ]


def test_what_an_admin_removed_does_not_come_back():
    Keyword.objects.all().delete()
    seed_lexicon()
    assert not current_lexicon().watch_words


def test_names_sort_as_in_a_turkish_dictionary():
    names = [
        "Cuma",
        "Çeçenler",
        "Dürziler",
        "Iraklılar",
        "İranlılar",
        "Sırplar",
        "Şiiler",
        "Zazalar",
    ]
    assert sorted(set(names), key=alphabetical) == names
