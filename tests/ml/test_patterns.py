import pytest

from ml.lexicon import Group, Pattern, starter_lexicon
from ml.mentions import find_mentions
from ml.patterns import FEATURE_NAMES, find_patterns, pattern_features, pattern_scores


def hits(text, lexicon=None):
    lexicon = lexicon or starter_lexicon()
    return find_patterns(text, find_mentions(text, lexicon), lexicon)


def found(text, family, lexicon=None):
    return [
        (hit.degree, hit.group, text[hit.start : hit.end])
        for hit in hits(text, lexicon)
        if hit.family == family
    ]


@pytest.mark.parametrize(
    "phrase",
    [
        "Rumluk yapıyor",
        "Rum'a bak sen",
        "Rum Rumluğunu yaptı",
        "Rum kurşunlarıyla",
        "Rum işgalinden",
        "Rumların köyde yaptığı katliamı",
        "İngilizlerin kuklası olan Rumlar",
        "Rum destekli Ermeni saldırıları",
        "Rumlar tarafından saldırıya uğruyor",
        "Rumlar tarafından soykırıma maruz kaldı",
        "Rumlar tarafından gerçekleştirilen zulmün",
        "Rumlar üç köylüyü katlediyor",
        "Rumlar orada etnik temizlik yaptı",
        "RUMLAR TARAFINDAN ŞEHİT EDİLDİ",
        "Rumlar tarafından Türklere yönelik saldırılar",
        "Rumların kan donduran planları",
        "Rumların eli kanlı terör örgütü",
    ],
)
def test_each_agnostic_row_is_found_with_its_target(phrase):
    spans = [(group, words) for _, group, words in found(f"Yine {phrase}.", "agnostic")]
    assert ("rum", phrase) in spans


@pytest.mark.parametrize(
    ("family", "degree", "group", "phrase"),
    [
        ("specific", 1, "western", "batı cehaletinin"),
        ("specific", 2, "western", "batıl Batı'ya"),
        ("specific", 3, "jewish", "Yahudi uşaklarına"),
        ("specific", 3, "arab", "Arapların işgali"),
        ("specific", 4, "rum", "KATİL RUMLAR"),
        ("pre", 1, "armenian", "çakma Ermeni"),
        ("pre", 3, "greek", "iki yüzlü Yunan'ın"),
        ("pre", 4, "jewish", "Allah’ın lanetlediği Yahudiler"),
        ("pre", 4, "syrian", "serefsiz Suriyeliler"),
        ("pre", 5, "armenian", "HAİN ERME-\nNİLERİN"),
        ("pre", 5, "turbaned", "hain baş örtülüler"),
        ("post", 1, "greek", "Yunan inadıyla"),
        ("post", 2, "armenian", "Ermeni yalanlarına"),
        ("post", 3, "rum", "Rum dölü"),
        ("post", 4, "saudi", "Suudi Arabistanlı çakallar"),
        ("post", 5, "russian", "RUS ZULMÜNDEN"),
        ("post", 5, "russian", "Rusların zulümleri"),
        ("misleading", 1, "armenian", "Ermeni çetelerinin"),
        ("misleading", 1, "kurdish", "Kürtçü terör örgütü"),
        ("misleading", 2, "crusader", "Haçlı seferleri"),
        ("misleading", 4, "greek", "Yunan filozofu"),
    ],
)
def test_pattern_is_found_inflected_with_its_degree(family, degree, group, phrase):
    assert found(f"😀 Şimdi {phrase} var.", family) == [(degree, group, phrase)]


@pytest.mark.parametrize(
    "text",
    [
        "Hain saldırıyı Ermeniler kınadı.",
        "O bir hain. Ermeniler bunu biliyor.",
        "Hainler Ermenileri kovdu.",
        "Kürtler terörü lanetledi.",
        "Suriyelilere baskısı arttı.",
        "Yunan oyuncu geldi.",
        "Suriyeliyi öldürdü.",
        "Suriyeli öldürüldü.",
        "Suriyeliler kimseyi öldürmedi.",
        "Suriyeliler geldi. Soğuk ekinleri öldürdü.",
        "Katil Fransız yakalandı.",
        "Maç bitti, dedi.",
    ],
)
def test_words_that_only_stand_near_each_other_are_no_pattern(text):
    assert hits(text) == []


def test_window_is_fifteen_words():
    assert found(f"Rumlar {'çok ' * 14}öldürdü", "agnostic")
    assert not found(f"Rumlar {'çok ' * 15}öldürdü", "agnostic")
    assert found(f"Rumlar {'çok ' * 14}dedi", "misleading") == [(3, "rum", "dedi")]
    assert not found(f"Rumlar {'çok ' * 15}dedi", "misleading")


def test_admin_can_add_a_pattern_for_some_groups():
    lexicon = starter_lexicon().model_copy(
        update={
            "groups": (
                *starter_lexicon().groups,
                Group(slug="laz", name_tr="Lazlar", name_en="Laz", spellings=("Laz",)),
            ),
            "patterns": (
                Pattern(family="pre", degree=2, text="pis"),
                Pattern(family="agnostic", degree=4, text="[GRUP] ... defol-", groups=("laz",)),
            ),
        }
    )
    text = "Pis Lazlar buradan defolsun. Rumlar defolsun."
    assert found(text, "pre", lexicon) == [(2, "laz", "Pis Lazlar")]
    assert found(text, "agnostic", lexicon) == [(4, "laz", "Lazlar buradan defolsun")]


def test_features_count_agnostic_hits_and_mark_the_rest():
    text = "Rum parasıyla geldi. Rus parasıyla gitti. Hain Rum, kalleş Rus, dedi."
    features = dict(zip(FEATURE_NAMES, pattern_features(hits(text)), strict=True))
    assert {name: value for name, value in features.items() if value} == {
        "agnostic": 2,
        "pre 5": 1,
        "misleading 3": 1,
    }
    assert pattern_features([]) == [0] * 19


def test_score_flags_only_the_group_that_is_attacked():
    scores = pattern_scores(hits("Hain Rumlar geldi. Suriyeliler ve Ermeni askerleri gitti."))
    assert list(scores) == ["rum"]
    assert 0.5 <= scores["rum"] < 1


def test_misleading_pattern_lowers_the_score_only_nearby():
    plain = pattern_scores(hits("Yunan oyunu tuttu."))["greek"]
    in_sport = pattern_scores(hits("Maçta Yunan oyunu tuttu."))["greek"]
    far_off = pattern_scores(hits(f"Yunan oyunu tuttu. {'Sonra ' * 60} Rum maçı."))["greek"]
    assert in_sport < 0.5 <= plain == far_off


def test_repeating_a_weak_pattern_does_not_flag():
    assert pattern_scores(hits("Ermeni soykırımı anıldı. " * 9))["armenian"] < 0.5
