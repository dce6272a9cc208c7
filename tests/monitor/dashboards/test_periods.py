from datetime import UTC, date, datetime

import pytest

from monitor.dashboards.periods import Period, usual_periods


def period(text):
    return Period(*map(date.fromisoformat, text.split()))


@pytest.mark.parametrize(
    ("chosen", "previous", "a_year_before"),
    [
        ("2025-01-01 2025-03-31", "2024-10-01 2024-12-31", "2024-01-01 2024-03-31"),
        ("2025-02-01 2025-02-28", "2025-01-01 2025-01-31", "2024-02-01 2024-02-29"),
        ("2025-03-05 2025-03-14", "2025-02-23 2025-03-04", "2024-03-05 2024-03-14"),
        ("2024-02-29 2024-02-29", "2024-02-28 2024-02-28", "2023-02-28 2023-02-28"),
    ],
)
def test_earlier_periods_follow_the_calendar(chosen, previous, a_year_before):
    assert period(chosen).previous() == period(previous)
    assert period(chosen).a_year_before() == period(a_year_before)


def test_weeks_start_on_monday_and_the_outer_ones_are_cut():
    weeks = period("2025-01-01 2025-01-14").split("week", 99)
    assert list(map(str, weeks)) == ["1 – 5 Jan 2025", "6 – 12 Jan 2025", "13 – 14 Jan 2025"]


def test_a_quarter_turns_at_midnight_in_istanbul(monkeypatch):
    monkeypatch.setattr(
        "django.utils.timezone.now", lambda: datetime(2025, 3, 31, 21, 30, tzinfo=UTC)
    )
    periods = usual_periods()
    assert periods["Last quarter"] == period("2025-01-01 2025-03-31")
    assert periods["This quarter"] == period("2025-04-01 2025-04-01")
    assert periods["Last year"] == period("2024-01-01 2024-12-31")
