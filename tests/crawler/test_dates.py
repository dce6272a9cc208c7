from datetime import date

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from crawler.dates import parse_date

FORMS = ["%d.%m.%Y", "%d/%m/%Y", "%Y%m%d", "%d%m%Y", "%d %B %Y %A", "%b %d, %Y", "%Y/%m/%d"]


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
        "202502031430",
        "03022025",
        "03.02.25",
        "3. 2. 2025",
        "03 02 2025",
        "3-Şub-25",
        "3/Feb/2025",
        "3\xa0S\u0327ubat\xa02025",
        "45691",
        "45691,75",
        "Şubat 3, 2025",
        "Monday, February 3rd, 2025",
        "Mon Feb 03 14:30:00 TRT 2025",
        "Mon Feb 03 2025 23:30:00 GMT+0300",
        "Sun, 02 Feb 2025 22:30:00 GMT",
        "Paz, 02 Şub 2025 22:30:00 +0000",
        "Mon, 03 Feb 2025 23:30:00 +0300",
        "03.02.2025 22:30-23:00",
        "Giriş: 3 Şubat 2025 14:30 | Güncelleme: 04.02.2025",
    ],
)
def test_a_day_is_read_however_it_is_written(text):
    assert parse_date(text) == date(2025, 2, 3)


def test_slashes_are_read_where_only_one_order_is_possible():
    assert parse_date("13/02/2025") == parse_date("2/13/2025") == date(2025, 2, 13)


def test_a_short_year_is_never_in_the_far_future():
    assert parse_date("06.09.95") == date(1995, 9, 6)


@settings(derandomize=True, database=None)
@given(st.dates(date(1900, 1, 1), date(2026, 1, 1)), st.sampled_from(FORMS))
def test_every_day_is_read_back(day, form):
    assert parse_date(f"{day:{form}}", day_first=True) == day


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
