import numpy as np
import pytest

from benchmarks.alerts import Press, caught, false_alarms
from ml.jumps import LEAST_HISTORY, SPAN, Series, find_jumps


def steady(days=SPAN):
    """Three groups, flagged in 4, 2 and 0 stories a day."""
    return np.tile([[4.0], [2.0], [0.0]], days), np.tile([[200.0], [100.0], [5.0]], days)


def test_a_tripling_is_found_with_the_usual_share_that_it_left():
    flagged, named = steady()
    flagged[0, -2:] *= 3
    [jump] = find_jumps(Series(flagged, named))
    assert (jump.row, jump.days) == (0, 2)
    assert jump.usual_share == pytest.approx(0.02, abs=0.001)


def test_a_smaller_rise_is_found_once_it_has_lasted_a_week():
    flagged, named = steady()
    flagged[0, -7:] *= 1.75
    assert find_jumps(Series(flagged, named).until(SPAN - 5)) == []
    assert [jump.days for jump in find_jumps(Series(flagged, named))] == [7]


def test_more_coverage_at_the_same_share_is_no_jump():
    flagged, named = steady()
    flagged[:, -2:] *= 5
    named[:, -2:] *= 5
    assert find_jumps(Series(flagged, named)) == []


@pytest.mark.parametrize(("stories", "found"), [(2, []), (4, [2])])
def test_a_group_that_was_never_flagged_needs_several_stories(stories, found):
    flagged, named = steady()
    flagged[2, -1] = stories
    assert [jump.row for jump in find_jumps(Series(flagged, named))] == found


def test_a_weekday_that_is_always_hostile_is_no_jump():
    flagged, named = steady()
    flagged[:, 6::7] *= 8
    assert find_jumps(Series(flagged, named)) == []
    flagged, named = steady()
    flagged[:, -1] *= 8
    assert find_jumps(Series(flagged, named))


@pytest.mark.parametrize("known", [0, 1, LEAST_HISTORY + 1])
def test_nothing_is_raised_without_two_weeks_of_history(known):
    flagged, named = steady()
    flagged[0, -2:] *= 10
    flagged[:, : SPAN - known] = named[:, : SPAN - known] = 0
    assert find_jumps(Series(flagged, named)) == []


def test_a_new_model_that_flags_more_is_no_jump_but_hides_none():
    flagged, named = steady()
    flagged[:, -5:] *= 3
    assert find_jumps(Series(flagged, named))
    assert find_jumps(Series(flagged, named, rescored=SPAN - 5)) == []
    flagged[0, -2:] *= 3
    assert [jump.row for jump in find_jumps(Series(flagged, named, rescored=SPAN - 5))] == [0]


def test_a_simulated_press_gives_few_false_alarms_and_most_triplings_are_caught():
    assert np.mean([false_alarms(Press(), seed, 365) for seed in (500, 501, 502)]) < 1
    soon, late = caught(Press(leader=6), 500, group=0)
    assert soon >= 0.8
    assert late >= 0.95
