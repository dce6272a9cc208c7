import textwrap

from hypothesis import given, settings
from hypothesis import strategies as st

from ml.classifiers.examples import TrainingData, suspects
from ml.classifiers.passages import MAX_LENGTH, candidates, cut
from ml.lexicon import starter_lexicon
from ml.messages import no_progress
from ml.records import Record
from tests.ml.invented import ATTACK, FILLER, HOSTILE, KINDNESS, articles

ARTICLE = f"{FILLER[0]}\n{ATTACK}\n{KINDNESS}"


def passages(text, **fields):
    return cut(Record(text=text, **fields), starter_lexicon())


def texts(found):
    return [passage.text for passage in found]


def suspected(**fields):
    record = Record(text=ARTICLE, **fields)
    return [texts(bag) for bag in suspects(record, cut(record, starter_lexicon()))]


@settings(deadline=None, max_examples=50)
@given(
    st.lists(st.sampled_from([ATTACK, KINDNESS, " ", "\n", "\r\n", "🙂", "x" * 450, "ve " * 150]))
)
def test_passages_cover_all_of_a_text_and_keep_their_offsets(parts):
    text = "".join(parts) + "."
    found = passages(text)
    assert "".join("".join(texts(found)).split()) == "".join(text.split())
    for passage in found:
        assert passage.text == text[slice(*passage.span)]
        assert len(passage.text) <= MAX_LENGTH
        assert all(0 <= m.start < m.end <= len(passage.text) for m in passage.mentions)


def test_a_sentence_stays_with_its_neighbours_until_the_target_changes():
    first = f"{ATTACK} Onlara güvenilmez."
    assert texts(passages(f"{first} {KINDNESS}")) == [first, KINDNESS]


def test_printed_lines_are_not_paragraphs():
    text = textwrap.fill(" ".join([ATTACK, *FILLER]), 30)
    assert texts(passages(text)) == [text]


def test_only_the_title_and_what_names_a_group_are_scored():
    assert texts(candidates(passages(ARTICLE, title="Gündem"))) == ["Gündem", ATTACK, KINDNESS]


def test_length_counts_only_against_passages_without_a_target():
    filler, attack, _ = passages(ARTICLE)
    assert filler.prior < attack.prior == passages(FILLER[0])[0].prior == 0


def test_an_article_label_suspects_every_scored_passage():
    assert suspected(hateful=True) == [[ATTACK, KINDNESS]]


def test_a_marked_passage_is_learnt_even_if_it_names_no_group():
    assert suspected(hateful=True, spans=[(2, 9)]) == [[FILLER[0]]]


def test_a_finding_without_a_passage_suspects_those_that_name_its_group():
    assert suspected(hateful=True, findings=[{"group": "armenian"}]) == [[ATTACK]]
    assert suspected(hateful=True, findings=[{"group": "roma"}]) == [[ATTACK, KINDNESS]]


def test_a_finding_in_the_title_suspects_the_title():
    assert suspected(hateful=True, title="Defol", findings=[{"in_title": True}]) == [["Defol"]]


def test_all_of_a_harmless_article_is_harmless_whatever_was_marked():
    assert suspected(hateful=False, spans=[(2, 9)]) == [[ATTACK, KINDNESS]]


def test_the_hostile_passage_is_found_without_being_marked():
    data = TrainingData(articles(45), articles(15, seed=1), starter_lexicon(), no_progress)
    for examples in data.examples:
        hostile = [passage.text.endswith(tuple(HOSTILE)) for passage in examples.passages]
        assert examples.weights[hostile].sum() > 0.9 * examples.weights[examples.truth].sum()
