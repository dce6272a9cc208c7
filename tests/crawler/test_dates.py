from datetime import date

import pytest

from crawler.dates import parse_date


@pytest.mark.parametrize(
    "text",
    [
        "2025-02-03",
        "20250203",
        "2025/2/3",
        "03.02.2025",
        "3.2.2025 14:30",
        "03-02-2025",
        "03 Şubat 2025 Pazartesi",
        "3 ŞUBAT 2025",
        "3 Feb 2025",
        "Pzt, 3 Sub 2025",
        "2025-02-03 23:30:00",
        "2025-02-02T22:30:00Z",
        "2025-02-02 22:30:00 UTC",
        "1738540800000",
    ],
)
def test_a_day_is_read_however_it_is_written(text):
    assert parse_date(text) == date(2025, 2, 3)


def test_slashes_are_read_where_only_one_order_is_possible():
    assert parse_date("13/02/2025") == date(2025, 2, 13)


def test_an_ambiguous_date_is_refused_with_its_cause():
    with pytest.raises(ValueError, match="day or the month first"):
        parse_date("03/02/2025")


@pytest.mark.parametrize(
    "text",
    ["dün", "31.02.2025", "2025", "3 Foo 2025", "", "1605052800", "2205-02-03", "0001-01-01"],
)
def test_what_is_no_date_is_never_guessed(text):
    with pytest.raises(ValueError, match="is no date"):
        parse_date(text)
