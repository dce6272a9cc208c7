"""A news page's title, date, author and outlet: as it declares them, or else as it prints them."""

import datetime
import html
import json
import re
import tomllib
from collections.abc import Iterator
from contextlib import suppress
from functools import cache, cached_property
from importlib.resources import files
from itertools import chain, pairwise
from typing import TYPE_CHECKING, Any, cast

from crawler.dates import date_in
from crawler.readers.markup import Element, words
from ml.text import ascii_fold

if TYPE_CHECKING:
    from trafilatura.settings import Document

_SHOWN = "text()[normalize-space()][not(ancestor::script or ancestor::style)]"
_ABOVE, _BELOW, _BYLINE_LENGTH = 3, 25, 100
_PUBLISHED = re.compile(r"publish.*(time|date)|date.*(publish|created|issued)|pubdate|^(dc.)?date$")
_AUTHOR = re.compile(r"^(article.?|news.?)?author$|^dc.creator$")
_DECLARED_DATE = re.compile(r'"datePublished"\s*:\s*"([^"]*)')
_DATE_IN_URL = re.compile(r"/(\d{4}/\d\d/\d\d)/")
_ADDRESS = re.compile(r"://|www\.|@|\.(com|net|org)\b")
_NAME = re.compile(r"(?:[^\W\d_]+\.? ){1,3}[^\W\d_]{2,}")


@cache
def phrases(kind: str) -> tuple[str, ...]:
    return tuple(map(ascii_fold, _data("web_phrases.toml")[kind]))


@cache
def _known_outlets() -> dict[str, str]:
    """A saved page gets the name under which its site would be crawled."""
    sites = _data("news_sites.toml")["sites"]
    return {_host(feed): site["name"] for site in sites for feed in site["feeds"]}


def _data(name: str) -> dict[str, Any]:
    return tomllib.loads((files("crawler") / "data" / name).read_text("utf-8"))


def _host(url: str) -> str:
    return re.sub(r"^https?://(www\.)?|/.*", "", url.lower())


class Credits:
    def __init__(self, page: Element, guessed: "Document", url: str) -> None:
        self._page = page
        self._guessed = guessed
        addresses = (url, guessed.url or "")
        self.url = next((url for url in addresses if url.startswith(("http://", "https://"))), "")
        self._meta = [
            ((tag.get("property") or tag.get("name") or tag.get("itemprop") or "").lower(), value)
            for tag in page.iter("meta")
            if (value := tag.get("content", "").strip())
        ]
        self._scripts = self._select("//script[@type='application/ld+json']/text()")
        self._schema = next(self._articles(), {})

    @cached_property
    def title(self) -> str:
        declared = _name(self._schema.get("headline"))
        signed = self.outlet and ascii_fold(self.outlet) in ascii_fold(declared)
        return ("" if signed else declared) or self._guessed.title or ""

    @cached_property
    def outlet(self) -> str:
        names = [_known_outlets().get(_host(self.url), "")]
        names += [value for key, value in self._meta if key == "og:site_name"]
        names += [_name(self._schema.get("publisher")), self._guessed.sitename or ""]
        # A name is better than an address, and some sites add a slogan to theirs.
        best = min(
            filter(None, names), key=lambda name: "." in name and " " not in name, default=""
        )
        return re.split(" [-–|] ", best)[0][:200]

    @cached_property
    def headline(self) -> Element | None:
        """The heading that prints the title. Sites have others, for their logo and teasers."""
        title = set(ascii_fold(self._guessed.title or "").split())

        def likeness(heading: Element) -> float:
            own = set(ascii_fold(words(heading)).split())
            return len(own & title) / (len(own | title) or 1) + 0.3 * (heading.tag == "h1")

        best = max(self._page.iter("h1", "h2", "h3"), key=likeness, default=None)
        return best if best is not None and likeness(best) >= 0.3 else None

    @cached_property
    def date(self) -> datetime.date | None:
        """Never a date from the page's header or teasers, which is the day that it was saved."""
        written = chain(
            [_name(self._schema.get("datePublished"))],
            (value for key, value in self._meta if _PUBLISHED.search(key)),
            self._select(
                "//*[@itemprop='datePublished']/@*[name()='datetime' or name()='content']"
            ),
            self._printed_dates(),
            # JSON that a site pastes together is often broken, by a quotation mark in the title.
            _DECLARED_DATE.findall(" ".join(self._scripts)),
            _DATE_IN_URL.findall(self.url),
        )
        return next(filter(None, map(date_in, written)), None)

    @cached_property
    def author(self) -> str:
        """Many sites declare themselves the author, and name the writer only in one place."""
        declared = (value for key, value in self._meta if _AUTHOR.match(key))
        credited = self._schema.get("author")
        names = [*declared, _name(credited), self._guessed.author]
        site = ascii_fold(self.outlet)
        people = (name for name in names if name and not _ADDRESS.search(name))
        best = min(people, key=lambda name: ascii_fold(name) == site, default="")
        is_person = isinstance(credited, dict) and credited.get("@type") == "Person"
        return (is_person and _name(credited)) or best or self._printed_author()

    def _printed_dates(self) -> list[str]:
        """First what is labelled as the day of publication, and last what only mentions a day."""
        labelled = [
            text
            for before, text in pairwise(["", *self._byline])
            if is_labelled(text, "published")
            or (is_labelled(before, "published") and not date_in(before))
        ]
        return labelled + sorted(self._byline, key=_is_phrase)

    def _printed_author(self) -> str:
        """A name that stands just before the date."""
        for before, text in pairwise(self._byline):
            if date_in(text):
                name = before.strip(" |/-–•·,")
                capitals = all(word[0].isupper() for word in name.split())
                is_label = not set(ascii_fold(name).split()).isdisjoint(phrases("not_names"))
                return name if _NAME.fullmatch(name) and capitals and not is_label else ""
        return ""

    @cached_property
    def _byline(self) -> list[str]:
        """The short texts below the headline, and the few above it."""
        if self.headline is None:
            return []
        below = self._select(f"following::{_SHOWN}[position() <= {_BELOW}]", self.headline)
        above = self._select(f"preceding::{_SHOWN}[position() <= {_ABOVE}]", self.headline)
        around = set(self.headline.iterancestors())
        above = [text for text in above if around.issuperset(_bars_around(text))]
        texts = (" ".join(_exact(text).split()) for text in [*below, *above])
        return list(filter(could_be_byline, texts))

    def _articles(self) -> Iterator[dict[str, Any]]:
        for script in self._scripts:
            with suppress(ValueError, RecursionError):
                yield from _articles_in(json.loads(script, strict=False))

    def _select(self, path: str, start: Element | None = None) -> list[str]:
        return cast(list[str], (self._page if start is None else start).xpath(path))


def _articles_in(thing: object) -> Iterator[dict[str, Any]]:
    """Those in a list of teasers are other pages' articles, and are not looked for."""
    if isinstance(thing, list):
        yield from chain.from_iterable(map(_articles_in, thing))
    elif isinstance(thing, dict):
        if re.search("Article|Posting", str(thing.get("@type"))):
            yield thing
        yield from _articles_in([thing.get("@graph"), thing.get("mainEntity")])


def _exact(text: Any) -> str:
    """What a `time` element stands for, where it says "2 hours ago". `text` is XPath's kind."""
    holder = text.getparent()
    return str(holder.get("datetime", text) if holder.tag == "time" and text.is_text else text)


def _name(value: object) -> str:
    """schema.org allows a text, a thing with a name, or a list of either."""
    if isinstance(value, list):
        return "; ".join(filter(None, map(_name, value)))
    if isinstance(value, dict):
        return _name(value.get("name"))
    return html.unescape(value).strip() if isinstance(value, str) else ""


def _bars_around(text: Any) -> list[Element]:
    """A site's own header shows today's date. `text` is XPath's kind."""
    return list(text.getparent().xpath("ancestor-or-self::header[not(ancestor::article)]"))


def is_labelled(text: str, kind: str) -> bool:
    return ascii_fold(text).startswith(phrases(kind))


def _is_phrase(text: str) -> bool:
    own = (word for word in text.split() if word.isalpha() and word.islower() and len(word) > 3)
    return sum(not ascii_fold(word).startswith(phrases("not_names")) for word in own) > 1


def could_be_byline(text: str) -> bool:
    """A sentence that gives a date is news, even if it is short."""
    return len(text) < _BYLINE_LENGTH and not text.endswith((".", "!", "?"))
