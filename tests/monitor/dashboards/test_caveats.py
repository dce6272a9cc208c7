from datetime import date

from crawler.records import Incoming
from monitor.intake.pipeline import take_in
from monitor.reports.models import Report

MARCH = "/dashboard/?since=2025-03-01&until=2025-03-31"


def fill(month, days, unread=0):
    rows = [
        Incoming(
            text=f"Pazar kuruldu, {month}/{day}.",
            date=date(2025, month, day),
            hateful=False if day > unread else None,
        )
        for day in range(1, days + 1)
    ]
    take_in(rows)


def pages(analyst):
    report = Report.objects.create(since=date(2025, 3, 1), until=date(2025, 3, 31))
    return [analyst.get(address).text for address in (MARCH, report.get_absolute_url())]


def test_a_short_month_is_a_fair_match_for_a_long_one(analyst):
    fill(2, 28)
    fill(3, 31, unread=3)
    assert not any("The two periods are not" in page for page in pages(analyst))


def test_an_unfinished_period_is_said_to_have_fewer_days(analyst):
    fill(2, 28)
    fill(3, 4)
    for page in pages(analyst):
        assert "Days with data: 4 in this one, 28 in the earlier one." in page
        assert "not read alike" not in page


def test_a_backlog_of_reading_is_told_but_not_of_flagged_articles(analyst):
    fill(2, 20, unread=2)
    fill(3, 20, unread=15)
    for page in pages(analyst):
        assert "not read alike: 25.0% of this one" in page
        assert "not covered alike" not in page
    assert analyst.get(f"{MARCH}&measure=flagged").context["caveats"] == []


def test_a_period_without_data_is_not_compared_at_all(analyst):
    fill(3, 4)
    assert analyst.get(MARCH).context["caveats"] == []
