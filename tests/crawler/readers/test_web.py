import json
import re
from collections import Counter
from datetime import date
from email.message import EmailMessage

import pytest

from benchmarks.documents import web_page
from crawler.readers.web import extract
from ml.messages import UserError
from tests.reading import FLOWED, articles, put

TITLE = "Yeni kütüphane ilkbaharda açılıyor"
PARAGRAPHS = [
    FLOWED,
    "Eski bina 12.11.1998 tarihinde kapanmıştı ve ilçede o günden beri kütüphane bulunmuyordu.",
    "Mahalle muhtarı, çocukların kitap almak için her hafta komşu ilçeye gittiğini söyledi.",
]
TEXT = "\n".join(PARAGRAPHS)


def read(url="", **parts):
    return extract(web_page(TITLE, PARAGRAPHS, **parts).encode(), url)


def schema(**fields):
    graph = {"@graph": [{"@type": "WebSite"}, {"@type": "NewsArticle", **fields}]}
    return f'<script type="application/ld+json">{json.dumps(graph)}</script>'


def test_a_page_gives_its_article_and_nothing_around_it():
    article = read(byline="<div><span>Ayşe Deniz |</span><span>03.02.2025 14:30</span></div>")
    assert (article.title, article.author, article.text) == (TITLE, "Ayşe Deniz", TEXT)


def test_what_a_page_declares_is_believed():
    head = schema(headline=TITLE, author=[{"name": "A. Deniz"}], publisher={"name": "Körfez"})
    article = read("https://example.org/1", head=head)
    assert (article.author, article.outlet) == ("A. Deniz", "Körfez")
    assert article.url == "https://example.org/1"


@pytest.mark.parametrize(
    "parts",
    [
        {"byline": "<span>03.02.2025 - Güncelleme : 05.02.2025</span>"},
        {"byline": "<div>Güncelleme: 05.02.2025</div><div>Giriş: 03.02.2025</div>"},
        {"byline": "<b>Güncelleme</b><i>05.02.2025</i><b>Yayın tarihi</b><i>03.02.2025</i>"},
        {"byline": "<p>12 Eylül 1980 darbesinin izleri</p><span>3 Şubat 2025</span>"},
        {"byline": "<span>03/02/2025</span>"},
        {"byline": "<b>45691</b><span>Giriş: 3 Şubat 2025 Pazartesi</span>"},
        {"byline": '<time datetime="2025-02-03T10:00">2 saat önce</time>'},
        {"head": '<meta property="article:published_time" content="2025-02-02T22:30:00Z">'},
        {"head": '<meta name="datePublished" content="03-02-2025 10:00">'},
        {"head": schema(datePublished="2025-02-03 10:00")},
        {"head": schema(datePublished="2025-02-03", headline="?").replace("?", '"')},
        {"url": "https://example.org/2025/02/03/haber"},
    ],
)
def test_the_date_is_the_day_of_publication_with_the_day_first(parts):
    assert read(**parts).date == date(2025, 2, 3)


def test_a_page_of_an_offered_site_gets_its_name():
    assert read("https://aa.com.tr/tr/1").outlet == "Anadolu Ajansı"


def test_neither_the_header_nor_the_story_dates_an_undated_page():
    assert read().date is None


def test_a_label_before_the_date_is_no_author():
    assert read(byline="<div><b>Giriş Tarihi</b><span>03.02.2025</span></div>").author == ""


def test_the_standfirst_begins_the_text_once():
    lead = "İlçede yirmi yıldır beklenen kütüphane için meclisten karar çıktı, işler başlıyor."
    head = f'<meta name="description" content="{lead[:60]}...">'
    assert read(head=head, byline=f"<h2>{lead}</h2>").text == f"{lead}\n{TEXT}"


def test_tags_are_cut_from_the_end():
    page = web_page(TITLE, [*PARAGRAPHS, "Etiketler:", "kitap, meclis"])
    assert extract(page.encode()).text == TEXT


@pytest.mark.parametrize("encoding", ["utf-8-sig", "cp1254", "utf-16"])
def test_turkish_letters_survive_whatever_the_page_declares(encoding):
    page = web_page(TITLE, PARAGRAPHS, '<meta charset="iso-8859-1">')
    assert extract(page.encode(encoding)).text == TEXT


def test_half_a_letter_in_a_teaser_does_not_garble_the_page():
    page = web_page(TITLE, PARAGRAPHS).encode().replace(b"<footer>", b"<footer>\xc4...")
    assert extract(page).text == TEXT


@pytest.mark.parametrize("content", [b"", b"<html><body><img></body></html>"])
def test_a_page_with_no_article_says_so(content):
    with pytest.raises(UserError, match="No article"):
        extract(content)


def test_a_saved_page_keeps_its_address_and_its_pictures_are_left_alone(tmp_path):
    page = web_page(TITLE, PARAGRAPHS)
    put(tmp_path, "a.htm", f"<!-- saved from url=(0021)https://example.org/a -->{page}")
    put(tmp_path, "a_dosyalar/logo.png", "not read")
    message = EmailMessage()
    message.add_related(page, subtype="html", headers=["Content-Location: https://example.org/b"])
    put(tmp_path, "b.mhtml", bytes(message))
    found = [(article.url, article.text) for article in articles(tmp_path)]
    assert found == [("https://example.org/a", TEXT), ("https://example.org/b", TEXT)]


def word_f1(found, expected):
    ours, theirs = (Counter(re.findall(r"\w+", text)) for text in (found, expected))
    return 2 * (ours & theirs).total() / (ours.total() + theirs.total())


def test_real_pages_give_what_they_print(shared_data):
    pages = sorted((shared_data / "web").glob("*.html"))
    assert pages
    for path, article in zip(pages, articles(*pages), strict=True):
        expected = json.loads(path.with_suffix(".json").read_text())
        assert (article.title, [article.author]) == (expected["title"], expected["authors"])
        assert str(article.date) == expected["published"][:10]
        assert word_f1(article.text, f"{expected['summary']} {expected['text']}") >= 0.95


def test_todays_date_in_a_short_header_does_not_date_the_page():
    page = re.sub("<nav>.*</nav>", "", web_page(TITLE, PARAGRAPHS))
    assert extract(page.encode()).date is None


def test_a_last_line_that_only_begins_like_a_caption_stays():
    ending = ["Yorumlar tepki çekti", "Okurlar kızgın."]
    assert extract(web_page(TITLE, PARAGRAPHS + ending).encode()).text.endswith("\n".join(ending))


def test_readers_comments_are_not_the_outlets_words():
    comments = f'<div class="yorumlar"><p>{3 * "Bence bu kütüphane hiç açılmayacak. "}</p></div>'
    page = web_page(TITLE, PARAGRAPHS).replace("</div></article>", f"{comments}</div></article>")
    assert extract(page.encode()).text == TEXT


def test_a_page_that_is_laid_out_in_a_table_keeps_its_paragraphs():
    paragraphs = [*PARAGRAPHS, 4 * "Kitaplar raflara dizilmeye başlandı, " + "dediler."]
    page = f"<html><body><table><tr><td>{'<br>'.join(paragraphs)}</td></tr></table></body></html>"
    assert extract(page.encode()).text == "\n".join(paragraphs)
