"""A news page, fetched or saved, read with no selectors of its site and never the network."""

import email
import logging
import re
import warnings
from copy import deepcopy

from crawler.dates import date_in
from crawler.readers import limits
from crawler.readers.articles import row
from crawler.readers.decoding import decode
from crawler.readers.markup import Element, words
from crawler.readers.rows import Fault, File, Found, Options, Place, Rows
from crawler.readers.web_credits import Credits, could_be_byline, is_labelled, phrases
from crawler.records import Incoming
from ml.messages import UserError
from ml.text import ascii_fold, normalize

_SAVED_FROM = re.compile(r"<!-- saved from url=\(\d+\)(\S+) -->")
_WORD = re.compile(r"\w+")
_TOP, _OPENING = 5, 40
_CAPTION_LENGTH, _CELL_LENGTH = 80, 400
_COMMENTS = "//*[contains(@class, 'yorumlar') or contains(@id, 'yorumlar')][not(.//h1)]"
"""trafilatura knows readers' comments by their English names. They are not the outlet's words."""

# Each of its failures becomes a UserError, and so would be said twice.
logging.getLogger("trafilatura").setLevel(logging.CRITICAL)


def extract(content: bytes, url: str = "") -> Incoming:
    """The article on a page. Its text begins with the standfirst, where the page prints one."""
    with warnings.catch_warnings(action="ignore"):  # that its own downloader lacks SOCKS
        import trafilatura

    if len(content) > limits.MAX_TEXT_BYTES:
        raise limits.too_large(url or "HTML", limits.MAX_TEXT_BYTES)
    source = decode(content, url or "HTML")
    page = trafilatura.load_html(source)
    if page is None:
        raise _no_article()
    _prepare(page)
    saved = _SAVED_FROM.search(source[:2000])
    url = url or (saved[1] if saved else "")
    found = trafilatura.bare_extraction(
        deepcopy(page),
        url=url or None,
        with_metadata=True,
        include_comments=False,
        prune_xpath=_COMMENTS,
        date_extraction_params={"extensive_search": False},
    )
    if not isinstance(found, trafilatura.settings.Document) or not found.text:
        raise _no_article()
    given = Credits(page, found, url)
    lines = _without_furniture(found.text.splitlines(), page, given)
    if lines and (lead := _standfirst(page, found.description or "")):
        lines = lines if _key(lead) in _key(" ".join(lines)) else [lead, *lines]
    made = row(
        Place(url),
        text="\n".join(lines),
        title=given.title,
        date=given.date,
        author=given.author,
        outlet=given.outlet,
        url=given.url,
    )
    if isinstance(made, Fault):
        raise made.error
    return made.record


def read(file: File, options: Options) -> Rows:
    limits.check_size(file, limits.MAX_MARKUP_BYTES)
    # A page saved as one file has its pictures and fonts inside.
    content = re.sub(rb"data:[\w/+.-]+;base64,[\w+/=]+", b"", file.path.read_bytes())
    yield Found(Place(file.name), extract(content))


def read_mhtml(file: File, options: Options) -> Rows:
    limits.check_size(file, limits.MAX_MARKUP_BYTES)
    message = email.message_from_bytes(file.path.read_bytes())
    for part in message.walk():
        content = part.get_payload(decode=True)
        if part.get_content_type() == "text/html" and isinstance(content, bytes):
            yield Found(Place(file.name), extract(content, str(part["Content-Location"] or "")))
            return
    raise _no_article()


def _prepare(page: Element) -> None:
    # Turkey's press advertising agency has news sites mark their text in this way.
    for body in page.iterfind(".//*[@property='articleBody']"):
        body.set("itemprop", "articleBody")
    # Older sites lay their pages out in tables, whose text would come as one line between bars.
    for table in page.findall(".//table"):
        if any(len(words(cell)) > _CELL_LENGTH for cell in table.iter("td")):
            for part in list(table.iter("table", "tbody", "tr", "td")):
                part.tag = "div"


def _no_article() -> UserError:
    return UserError("No article was found on this page. Open the article itself and save that.")


def _without_furniture(lines: list[str], page: Element, given: Credits) -> list[str]:
    """Drop the headline and byline from the top, and tags and links from the end."""
    headings = {_key(given.title), _key(given.author), _key(words(given.headline))}
    top = [
        line for line in lines[:_TOP] if _key(line) not in headings and not _is_byline(line, given)
    ]
    lines = top + lines[_TOP:]
    links = {_key(words(link)) for link in page.iter("a")}
    end = len(lines)
    for at in reversed(range(1, len(lines))):
        key, is_short = _key(lines[at]), len(lines[at]) < _CAPTION_LENGTH
        if (key in links and at + 1 == end) or (is_short and _is_caption(lines[at], links)):
            end = at
        elif not is_short and key not in links:
            break
    return lines[:end]


def _is_byline(line: str, given: Credits) -> bool:
    day = date_in(line) if could_be_byline(line) else None
    return day is not None and (day == given.date or is_labelled(line, "updated"))


def _is_caption(line: str, links: set[str]) -> bool:
    """“Yorumlar (3)” ends an article, and “Yorumlar tepki çekti” is one of its subheadings."""
    key = _key(line.partition(":")[0])
    rests = (key.split()[len(p.split()) :] for p in phrases("furniture") if key.startswith(p))
    return any(all(word.isdigit() or word in links for word in rest) for rest in rests)


def _standfirst(page: Element, description: str) -> str:
    """The page's description is often its standfirst, cut short or with the site's name added."""
    opening = _key(description)[:_OPENING]
    if len(opening) < _OPENING:
        return ""
    printed = (words(element) for element in page.iter("h2", "h3", "h4", "p"))
    return next((text for text in printed if _key(text[:200]).startswith(opening)), "")


def _key(text: str) -> str:
    return " ".join(_WORD.findall(ascii_fold(normalize(text))))
