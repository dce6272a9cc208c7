import gzip
from contextlib import suppress
from datetime import date, timedelta
from xml.sax.saxutils import escape

import pytest
from django.utils import timezone
from hypothesis import given, settings
from hypothesis import strategies as st

from crawler.spiders import feeds
from crawler.spiders.feeds import Entry, days_named_by, feed_day, read_listing
from crawler.web_addresses import is_web_address
from ml.messages import UserError
from tests.sites import rss, sitemap

SITE = "https://haber.example"
ATOM = """<feed xmlns="http://www.w3.org/2005/Atom"><entry>
<title type="html">&lt;b&gt;Işık&lt;/b&gt;
&amp;amp; gölge</title><link rel="enclosure" href="/a.jpg"/><link href="/a"/>
<updated>2025-02-03T22:30:00Z</updated><author><name>Ayşe Çam</name></author></entry></feed>"""
NEWS = """\ufeff <?xml version="1.0" encoding="UTF-8"?>
<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9" xmlns:i="urn:image"
xmlns:n="http://www.google.com/schemas/sitemap-news/0.9"><url>
<i:image><i:loc>/a.jpg</i:loc></i:image>
<loc> https://haber.example/a?id=1&sayfa=2 </loc><lastmod>2025-06-01</lastmod><n:news>
<n:publication_date>2025-02-03T09:00:00+03:00</n:publication_date>
<n:title><![CDATA[Işık & gölge]]></n:title></n:news></url></urlset>"""
SEEDED = settings(derandomize=True, max_examples=60, deadline=None, database=None)


def entries(content):
    return read_listing(content, f"{SITE}/rss").entries


def test_atom_gives_the_page_its_istanbul_day_its_title_and_its_author():
    assert entries(ATOM.encode()) == [
        Entry(f"{SITE}/a", date(2025, 2, 4), "Işık & gölge", "Ayşe Çam")
    ]


@pytest.mark.parametrize("pack", [bytes, gzip.compress])
def test_a_news_sitemap_survives_a_mark_a_space_and_a_bare_ampersand(pack):
    wanted = Entry(f"{SITE}/a?id=1&sayfa=2", date(2025, 2, 3), "Işık & gölge")
    assert entries(pack(NEWS.encode())) == [wanted]


@pytest.mark.parametrize(
    "opening",
    [
        '<?xml version="1.0" encoding="windows-1254"?>',
        '\n\n<?xml version="1.0" encoding="ISO-8859-9"?>',
        '<?xml version="1.0" encoding="UTF-8"?>',
        "",
    ],
)
def test_a_broken_feed_in_the_turkish_code_page_is_read(opening):
    item = "<item><title>Şişli & Ağrı</title><link>/a</link><author>a@b.example</author></item>"
    feed = f"{opening}<rss version='2.0'><channel>{item}<item><title>Yarım"
    assert entries(feed.encode("cp1254")) == [Entry(f"{SITE}/a", None, "Şişli & Ağrı")]


@pytest.mark.parametrize(
    "item",
    [
        "<rss version='2.0'><channel>|<item><link>{}</link><title>{}</title></item>",
        "<urlset xmlns:n='n'>|<url><loc>{}</loc><n:news><n:title>{}</n:title></n:news></url>",
    ],
)
@pytest.mark.parametrize(
    ("opening", "title", "encoding"),
    [
        ("", "Gol &#55357;&#56832; &#99999999;", "utf-8"),
        ("", "Açık<br>etiket", "utf-8"),
        ("<br /><b>Warning</b>: line 3<br /><?xml version='1.0'?>", "Uyarı", "utf-8"),
        ("<?xml version='1.0' encoding='utf-16'?>", "Yanlış bildirim", "utf-8"),
        ("<?xml version='1.0' encoding='utf-16'?>", "Doğru bildirim", "utf-16"),
    ],
)
def test_one_flaw_in_a_listing_costs_no_entry(item, opening, title, encoding):
    root, entry = item.split("|")
    text = opening + root + entry.format("/a?no=1&copy=2", title) + entry.format("/b", "&#350;u")
    first, second = entries(text.encode(encoding))
    assert (first.url, second.url, second.title) == (f"{SITE}/a?no=1&copy=2", f"{SITE}/b", "Şu")


@pytest.mark.parametrize(
    ("written", "day"),
    [
        ("Çar, 29 Nis 2026 10:15:00 +0300", date(2026, 4, 29)),
        ("Çar, 29 Nis 2026", date(2026, 4, 29)),
        ("Cmt, 07 Şub 2026 22:30:00 GMT", date(2026, 2, 8)),
        ("Paz, 02 Ağu 2026 00:30:00 GMT+0300", date(2026, 8, 2)),
        ("Tue, 03 Mar 2026 21:30:00 +0000", date(2026, 3, 4)),
        ("2026-03-03T21:30:00Z", date(2026, 3, 4)),
        ("03.02.2025 23:59", date(2025, 2, 3)),
        ("03/02/2025", date(2025, 2, 3)),
        ("Feb 3, 2025 10:00:00 GMT", date(2025, 2, 3)),
        ("Mon, 01 Jan 0001 00:00:00 GMT", None),
        ("dün", None),
    ],
)
def test_dates_are_read_as_turkish_feeds_write_them(written, day):
    assert entries(rss("/a", date=written))[0].day == day


def test_a_date_that_lies_ahead_is_unknown():
    assert feed_day(str(timezone.localdate() + timedelta(30))) is None


@pytest.mark.parametrize(
    ("path", "days"),
    [
        ("/sitemap-2024-02.xml", (date(2024, 2, 1), date(2024, 2, 29))),
        ("/sitemap?ay=202411", (date(2024, 11, 1), date(2024, 11, 30))),
        ("/2024/02/03/haber", (date(2024, 2, 3), date(2024, 2, 3))),
        ("/sitemap-2024.xml", None),
        ("/post-sitemap20345678.xml", None),
    ],
)
def test_an_address_may_name_its_month_or_its_day(path, days):
    assert days_named_by(SITE + path) == days


def test_neither_entities_nor_the_content_can_name_a_file_to_read(tmp_path):
    (tmp_path / "feed.xml").write_bytes(rss("/gizli"))
    (tmp_path / "name.txt").write_text("gizli")
    entity = f'<!DOCTYPE urlset [<!ENTITY x SYSTEM "{(tmp_path / "name.txt").as_uri()}">]>'
    assert "gizli" not in str(entries(entity.encode() + sitemap({"/&x;": None})))
    with pytest.raises(UserError, match="not an RSS"):
        entries(str(tmp_path / "feed.xml").encode())


def test_a_packed_sitemap_that_is_cut_off_or_too_large_is_refused(monkeypatch):
    monkeypatch.setattr(feeds, "MAX_MEGABYTES", 1)
    with pytest.raises(UserError, match="larger than 1 MB"):
        entries(gzip.compress(b" " * 2**21))
    with pytest.raises(UserError, match="cut off"):
        entries(gzip.compress(NEWS.encode())[:50])


@SEEDED
@given(
    st.lists(st.from_regex(r"/[a-zçğış]{1,8}(\?no=\d&s=\d)?", fullmatch=True), unique=True),
    st.data(),
)
def test_every_address_and_day_comes_back_from_both_formats(paths, data):
    day = data.draw(st.dates(date(1990, 1, 1), date(2025, 1, 1)))
    wanted = [(SITE + path, day) for path in paths]
    links = list(map(escape, paths))
    for content in (rss(*links, date=f"{day:%d.%m.%Y}"), sitemap(dict.fromkeys(links, day))):
        assert [entry[:2] for entry in entries(content)] == wanted


@SEEDED
@given(
    st.sampled_from([ATOM.encode(), NEWS.encode(), rss("/a", "http://[b", date="1 Nis 2025")]),
    st.integers(0, 400),
    st.integers(0, 40),
    st.binary(max_size=8) | st.sampled_from([b"&#xD800;", b"&#99999999999;", b"<!--", b"\0"]),
)
def test_a_damaged_listing_gives_web_addresses_or_one_clear_error(content, at, cut, noise):
    with suppress(UserError):
        assert all(
            is_web_address(e.url) for e in entries(content[:at] + noise + content[at + cut :])
        )
