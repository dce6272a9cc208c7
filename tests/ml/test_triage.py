import numpy as np
import pytest

from ml.triage import CONFIDENCE, Reading, choose_threshold, estimate_missed, hateful_needed


def test_too_few_hateful_articles_give_no_threshold():
    scores = np.linspace(0.2, 0.9, hateful_needed(0.95)).tolist()
    assert len(scores) == 45
    assert choose_threshold(0.95, scores[1:], flag_at=1) is None
    assert choose_threshold(0.95, scores, flag_at=1) == (0.2, False)


@pytest.mark.parametrize("count", [45, 100, 1000])
def test_the_recall_is_reached_as_often_as_promised_and_not_much_more(count):
    # With uniform scores, a threshold is the share of the hateful articles that it misses.
    samples = np.random.default_rng(0).random((600, count)).tolist()
    missed = np.array([choose_threshold(0.95, scores, flag_at=1).score for scores in samples])
    assert CONFIDENCE - 0.03 < (missed <= 0.05).mean() < 0.98


def test_what_the_model_flags_is_never_set_aside():
    assert choose_threshold(0.8, [0.9] * 50, flag_at=0.4).score == 0.4


def test_stand_ins_never_outvote_a_hateful_article_that_was_drawn():
    assert choose_threshold(0.9, [0.05], [0.6] * 500, flag_at=1) == (0.05, True)


def test_the_interval_covers_the_truth_though_the_same_sample_chose_the_threshold():
    draw, covered, errors = np.random.default_rng(0), [], []
    for _ in range(200):
        hateful = draw.random(8000) < 0.05
        scores = draw.normal(2 * hateful)
        share = list(map(Reading, scores[:2000].tolist(), hateful[:2000].tolist()))
        threshold = choose_threshold(0.9, [r.score for r in share if r.hateful], flag_at=9).score
        aside = hateful[2000:][scores[2000:] < threshold]
        missed = estimate_missed(share, threshold, len(aside))
        covered.append(missed.low <= aside.sum() <= missed.high)
        errors.append(missed.estimate - aside.sum())
    assert np.mean(covered) >= 0.94
    assert abs(np.mean(errors)) < 1.5


def test_finding_none_is_no_proof_that_there_are_none():
    missed = estimate_missed([Reading(0.1, False)] * 100, 0.5, 100_000)
    assert (missed.estimate, missed.low) == (0, 0)
    assert missed.high == pytest.approx(3622, rel=0.01)  # Clopper and Pearson's 3.62%


def test_an_article_that_awaits_review_may_be_either():
    harmless = [Reading(0.1, False)] * 50
    low, open_, high = (
        estimate_missed([*harmless, Reading(0.1, verdict)], 0.5, 1000)
        for verdict in (False, None, True)
    )
    assert (open_.low, open_.high) == (low.low, high.high)
    assert low.estimate < open_.estimate < high.estimate


def test_nothing_is_estimated_until_a_low_score_was_read():
    assert estimate_missed([Reading(0.9, True)], 0.5, 10) is None
