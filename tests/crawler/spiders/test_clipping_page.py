from datetime import date

import pytest
from scrapy.http import HtmlResponse

from crawler.models import Source
from crawler.spiders.clipping_page import links, read_clipping

LISTED_ON = date(2025, 3, 1)


def page(html):
    return HtmlResponse("https://example.org/k/1", body=html, encoding="utf-8")


def read(html, **selectors):
    source, problems = Source(id=1, text_selector="main", **selectors), []
    clipping = read_clipping(
        page(html), source, url="u", listed_on=LISTED_ON, report=problems.append
    )
    return clipping, problems


@pytest.mark.parametrize(
    ("html", "text"),
    [
        ("Kente gelen<div>Suriyeliler</div>okulda", "Kente gelen\n\nSuriyeliler\n\nokulda"),
        ("<table><tr><td>gelen</td><td>Ermeniler</td></tr></table>", "gelen  Ermeniler"),
        ("\n    Er<b>me</b>-<br>\n    niler<br><br>geldi\n", "Erme-\nniler\n\ngeldi"),
        ("<pre>bir\niki\n\nüç</pre><style>p {}</style><!-- not -->", "bir\niki\n\nüç"),
    ],
)
def test_words_stay_apart_and_lines_stay_lines(html, text):
    assert read(f"<main>{html}</main>")[0].text == text


@pytest.mark.parametrize(
    ("written", "day"),
    [
        ("05 Ekim 2015 Pazartesi", date(2015, 10, 5)),
        ("03/02/2025", date(2025, 2, 3)),
        ("dün", None),
    ],
)
def test_a_date_is_read_or_stays_unknown_with_a_problem(written, day):
    clipping, problems = read(f"<time>{written}</time><main>Haber.</main>", date_selector="time")
    assert (clipping.date, bool(problems)) == (day, day is None)


def test_a_scan_that_loads_lazily_is_found():
    html = '<img src="data:image/gif;base64,R0" data-src="/s.png">'
    assert links(page(html), "img") == ["https://example.org/s.png"]
