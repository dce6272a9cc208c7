from ml.classifiers import PatternModel
from ml.classifiers.prediction import Clue, Prediction, pool
from ml.lexicon import starter_lexicon
from ml.records import Record
from ml.text import Span
from tests.ml.invented import FILLER, KINDNESS

FIRST, SECOND, THIRD = Span(0, 5), Span(6, 9), Span(10, 20)
SLUR = "Hain Ermeniler yine sahnede."


def test_groups_and_evidence_come_best_first():
    clues = [
        Clue(0.6, ["rum"], FIRST),
        Clue(0.1, ["roma", "rum"], SECOND),
        Clue(0.9, ["alevi"], THIRD),
    ]
    assert pool(clues, 0.5) == Prediction(
        0.9,
        True,
        [("alevi", 0.9, True), ("rum", 0.6, True), ("roma", 0.1, False)],
        [THIRD, FIRST],
    )


def test_an_article_flagged_by_its_title_flags_its_best_group():
    clues = [Clue(0.9, [], None), Clue(0.2, ["rum"], FIRST), Clue(0.1, ["roma"], SECOND)]
    assert [group.flagged for group in pool(clues, 0.5).groups] == [True, False]


def test_an_unflagged_article_flags_no_group():
    assert pool([Clue(0.4, ["rum"], FIRST)], 0.5) == Prediction(
        0.4, False, [("rum", 0.4, False)], [FIRST]
    )


def test_patterns_flag_the_attacked_group_and_show_where():
    text = f"{KINDNESS}\n{SLUR}"
    [prediction] = PatternModel(starter_lexicon()).predict([Record(text=text)])
    assert [(g.group, g.flagged) for g in prediction.groups] == [
        ("armenian", True),
        ("syrian", False),
    ]
    assert "Hain" in text[slice(*prediction.evidence[0])]


def test_patterns_read_the_title_and_pass_ordinary_news():
    records = [Record(title=SLUR, text=FILLER[0]), Record(text=KINDNESS), Record(text=FILLER[0])]
    predictions = PatternModel(starter_lexicon()).predict(records)
    assert [(p.hateful, p.evidence) for p in predictions] == [(True, []), (False, []), (False, [])]
