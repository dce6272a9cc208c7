import subprocess
import sys

import pytest

from ml.lexicon import (
    Lexicon,
    Pattern,
    check_exception,
    check_pattern,
    check_spelling,
    check_watch_word,
    starter_lexicon,
)
from ml.mentions import find_mentions, find_watch_words
from ml.messages import UserError

# Table 3 of Uludoğan et al. (2024), row by row. Only Yahudi and Musevi are one group.
TABLE_3 = """Afgan Alevi Arap Ermeni Süryani ateist Budist Bulgar Katolik Çeçen Çinli Hıristiyan
Haçlı Hollandalı İngiliz Avrupalı Fransız Alman gâvur Rum Yunan Çingene Yahudi Macar göçmen kâfir
İranlı Iraklı İtalyan Musevi Kürt Kırgız Lübnanlı Müslüman Ortodoks Pakistanlı mülteci Rus Suudi
Sırp Suriyeli türbanlı Türkmen Ukraynalı Batılı Ezidi Yemenli"""

TABLE_4_1 = """Kürt, mülteci, Çingene, Ermeni, Suriyeli, Yunan, Rum, kaçak, soykırım, Türk düşman,
göçmen, batılı, Roman, hain, Alevi, baş örtüsü, gerici, Hristiyan, türban, sıkma baş, Musevi, yobaz,
Müslüman, Ezidi, İslamcı terör, Yezid, gavur, İslami terör, Yahudi, haçlı, misyoner, ateist, kafir,
kripto"""


def test_starter_lexicon_covers_the_papers_47_rows():
    found = [find_mentions(word, starter_lexicon()) for word in TABLE_3.split()]
    assert [len(mentions) for mentions in found] == [1] * 47
    assert len({mention.group for (mention,) in found}) == 46


@pytest.mark.parametrize("keyword", [keyword.strip() for keyword in TABLE_4_1.split(",")])
def test_each_keyword_of_the_thesis_is_a_group_or_a_watch_word(keyword):
    text = f"Bir {keyword} haberi"
    hits = find_mentions(text, starter_lexicon()) + find_watch_words(text, starter_lexicon())
    assert keyword in [text[start:end] for _, start, end in hits]


def test_lexicon_survives_json_as_the_same_value():
    copy = Lexicon.model_validate_json(starter_lexicon().model_dump_json())
    assert copy == starter_lexicon()
    assert hash(copy) == hash(starter_lexicon())


def test_common_names_do_not_queue():
    queues = {group.slug: group.queues for group in starter_lexicon().groups}
    assert (queues["women"], queues["turkish"], queues["armenian"]) == (False, False, True)


@pytest.mark.parametrize("check", [check_spelling, check_watch_word, check_exception])
@pytest.mark.parametrize(
    ("line", "advice"),
    [
        ("  ", "empty"),
        ("Kürt(ler|ün)", "can't be read"),
        ("Kürt/", "can't be read"),
        ("Русский", "Turkish letters"),
        ("k*", "three letters"),
        ("[ülke] Kürt", "unknown"),
        ("Kürt+imiz", "ending"),
        ("... Kürt", "between two words"),
        ("{Kürt}", "outside brackets"),
        ("hain [GRUP]", "Only patterns"),
        ("çok " * 11, "ten words"),
        ("a/" * 600, "1,000"),
    ],
)
def test_bad_line_is_refused_with_advice(check, line, advice):
    with pytest.raises(UserError, match=advice):
        check(line)


def test_only_an_exception_may_be_doubtful():
    check_exception("kazak?")
    with pytest.raises(UserError, match="Only an exception"):
        check_spelling("kazak?")


@pytest.mark.parametrize(
    ("family", "degree", "text", "advice"),
    [
        ("pre", 6, "hain", "1 to 5"),
        ("misleading", 5, "maç", "1 to 4"),
        ("pre", 1, "hain ... olan", "touch"),
        ("post", 1, "hain [GRUP]", "touch"),
        ("specific", 1, "kripto Ermeni", "Choose the groups"),
        ("agnostic", 1, "defol", "where the group's name stands"),
        ("agnostic", 1, "[GRUP] destekli [GRUP]", "once"),
        ("pre", 1, "aa/bb/cc/dd " * 4, "too many"),
    ],
)
def test_pattern_that_does_not_fit_its_family_is_refused(family, degree, text, advice):
    with pytest.raises(UserError, match=advice):
        check_pattern(Pattern(family=family, degree=degree, text=text))


def test_matching_loads_no_heavy_library():
    script = """
import sys
from ml.lexicon import starter_lexicon
from ml.mentions import find_mentions
from ml.patterns import find_patterns
text, lexicon = "hain Rumlar", starter_lexicon()
assert find_patterns(text, find_mentions(text, lexicon), lexicon)
assert not {"zemberek", "wordfreq", "numpy", "torch"} & set(sys.modules)
"""
    subprocess.run([sys.executable, "-c", script], check=True)
