"""Seeded properties of mentions, watch words, patterns and discourse together."""

import unicodedata

from hypothesis import given, settings
from hypothesis import strategies as st

from ml.discourse import discourse_features, find_discourse
from ml.lexicon import (
    FAMILIES,
    Group,
    Lexicon,
    Pattern,
    check_exception,
    check_pattern,
    check_spelling,
    starter_lexicon,
)
from ml.mentions import find_mentions, find_watch_words
from ml.messages import UserError
from ml.patterns import find_patterns, pattern_scores
from ml.turkish.sentences import sentences

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=300)

WORDS = [
    "Ermenilerin",
    "KÜRTLER",
    "Suriyeli’ye",
    "Rum",
    "İranlı",
    "Roman",
    "roman",
    "hain",
    "zulmü",
    "öldürdü",
    "tarafından",
    "dedi",
    "biz",
    "geldik",
    "siz",
    "gidin",
    "bizim",
    "evimiz",
    "Türk",
    "düşmanı",
    "Ahmet",
    "alevi",
    "Kürtçü",
    "terör",
    "örgütü",
]
MARKS = [*" \n.,'’“-İI😀\u00ad\u0307\u0308\u200b\ud800\0ﬁ\x92", "\r\n", "-\n"]
anything = st.text(st.characters(exclude_categories=()))
pieces = st.sampled_from([f" {word}" for word in WORDS] + MARKS)
texts = st.lists(st.one_of(pieces, pieces, pieces, anything), max_size=30).map("".join)
prose = st.lists(st.sampled_from(WORDS), min_size=1, max_size=12).map(" ".join)


def lexical(text, lexicon=None):
    lexicon = lexicon or starter_lexicon()
    mentions = find_mentions(text, lexicon)
    return [*mentions, *find_watch_words(text, lexicon), *find_patterns(text, mentions, lexicon)]


def letters(text):
    return "".join(filter(str.isalpha, unicodedata.normalize("NFC", text)))


@seeded
@given(texts)
def test_any_text_gives_spans_that_lie_on_words(text):
    for item in lexical(text):
        assert 0 <= item.start < item.end <= len(text)
        assert text[item.start].isalpha()
        assert unicodedata.category(text[item.end - 1])[0] in "LM"


@seeded
@given(texts)
def test_any_text_gives_whole_sentences_and_bounded_numbers(text):
    mentions = find_mentions(text, starter_lexicon())
    found = find_discourse(text, mentions)
    assert {(item.start, item.end) for item in found} <= set(sentences(text))
    scores = pattern_scores(find_patterns(text, mentions, starter_lexicon()))
    assert all(0 <= value <= 1 for value in [*discourse_features(text, found), *scores.values()])


@seeded
@given(anything, st.sampled_from(["Ermenilerin", "İRANLI’YA", "Ku\u0308rdu\u0308n"]), anything)
def test_offsets_are_exact_after_any_characters(before, word, after):
    mentions = find_mentions(f"{before}. {word} . {after}", starter_lexicon())
    assert (len(before) + 2, len(before) + 2 + len(word)) in [m[1:] for m in mentions]


@seeded
@given(prose, st.sampled_from(["\u00ad", "\u200d", "-\n", "-\r\n", "\u00ad\n"]), st.data())
def test_breaking_and_decomposing_words_changes_no_find(text, mark, data):
    inside = [at for at in range(1, len(text)) if text[at - 1 : at + 1].isalpha()]
    at = data.draw(st.sampled_from(inside))
    broken = unicodedata.normalize("NFD", text[:at] + mark + text[at:])

    def finds(version):
        return [(item[0], letters(version[item.start : item.end])) for item in lexical(version)]

    assert finds(broken) == finds(text)


SYNTAX = [*'/ ^"*-+?(){}', " ", " ", " ... ", "+ın", "+cı", "Rum", "hain", "a"]
SYNTAX += ["[GRUP]", "[DİĞER]", "[ÖNCE]", "[SONRA]", "[AD]", "[KELİME]"]
TERMS = ["Rum", "hain", "(hain)", "{Rum}", "...", "hain/[ÖNCE]", "[GRUP]", "([DİĞER])", "[AD]"]
lines = st.one_of(
    anything,
    st.lists(st.sampled_from(SYNTAX), max_size=8).map("".join),
    st.lists(st.sampled_from([*TERMS, "[KELİME]+ın", "Rum?"]), max_size=4).map(" ".join),
)


def accepted(check, value):
    try:
        check(value)
    except UserError as error:
        assert "\n" not in str(error)  # noqa: PT017
        return ()
    return (value,)


@seeded
@given(lines, st.sampled_from(list(FAMILIES)))
def test_any_line_is_refused_in_one_line_or_can_be_searched_for(line, family):
    pattern = Pattern.model_construct(family=family, degree=1, text=line, groups=("rum",))
    group = Group(
        slug="rum",
        name_tr="Rumlar",
        name_en="Rums",
        spellings=("Rum", *accepted(check_spelling, line)),
        exceptions=accepted(check_exception, line),
    )
    lexicon = Lexicon(groups=(group,), patterns=accepted(check_pattern, pattern))
    text = "Ahmet Rum hain Rum a Rumların hain hain Rumcu Rum Ahmet"
    assert all(text[item.start : item.end].strip() for item in lexical(text, lexicon))
