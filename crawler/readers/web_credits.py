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
from itertools import chain
from typing import TYPE_CHECKING, Any, cast

from crawler.dates import parse_date
from crawler.readers.markup import Element, words
from ml.text import ascii_fold

if TYPE_CHECKING:
    from trafilatura.settings import Document

_SHOWN = "text()[normalize-space()][not(ancestor::script or ancestor::style)]"
_ABOVE, _BELOW, _BYLINE_LENGTH = 3, 25, 100
_PUBLISHED = re.compile(r"publish.*(time|date)|date.*(publish|created|issued)|pubdate|^(dc.)?date$")
_AUTHOR = re.compile(r"^(article.?|news.?)?author$|^dc.creator$")
_DATE_IN_URL = re.compile(r"/(\d{4}/\d\d/\d\d)/")
_NAME = re.compile(r"(?:[^\W\d_]+\.? ){1,3}[^\W\d_]{2,}")


@cache
def phrases(kind: str) -> tuple[str, ...]:
    lists = tomllib.loads(files(__package__).joinpath("web_phrases.toml").read_text("utf-8"))
    return tuple(map(ascii_fold, lists[kind]))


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
        self._schema = next(self._articles(), {})

    @cached_property
    def title(self) -> str:
        declared = _name(self._schema.get("headline"))
        signed = self.outlet and ascii_fold(self.outlet) in ascii_fold(declared)
        return ("" if signed else declared) or self._guessed.title or ""

    @cached_property
    def outlet(self) -> str:
        names = [value for key, value in self._meta if key == "og:site_name"]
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
            self._byline,
            _DATE_IN_URL.findall(self.url),
        )
        return next(filter(None, map(_date, written)), None)

    @cached_property
    def author(self) -> str:
        declared = (value for key, value in self._meta if _AUTHOR.match(key))
        names = [self._guessed.author, *declared, _name(self._schema.get("author"))]
        found = (name for name in names if name and not re.search(r"://|www\.|@", name))
        return next(found, None) or self._printed_author()

    def _printed_author(self) -> str:
        """A name that stands just before the date."""
        for before, text in zip(self._byline, self._byline[1:], strict=False):
            if _date(text):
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
        texts = (" ".join(text.split()) for text in [*below, " ", *above])
        # A sentence that gives a date is news, and no byline.
        return [text for text in texts if len(text) < _BYLINE_LENGTH and not text.endswith(".")]

    def _articles(self) -> Iterator[dict[str, Any]]:
        for script in self._select("//script[@type='application/ld+json']/text()"):
            with suppress(ValueError, RecursionError):
                things: list[dict[str, Any]] = []
                json.loads(script, strict=False, object_hook=lambda t: things.append(t) or t)  # noqa: B023
                kinds = re.compile("Article|Posting")
                yield from (t for t in reversed(things) if kinds.search(str(t.get("@type"))))

    def _select(self, path: str, start: Element | None = None) -> list[str]:
        return cast(list[str], (self._page if start is None else start).xpath(path))


def _name(value: object) -> str:
    """schema.org allows a text, a thing with a name, or a list of either."""
    if isinstance(value, list):
        return "; ".join(filter(None, map(_name, value)))
    if isinstance(value, dict):
        return _name(value.get("name"))
    return html.unescape(value).strip() if isinstance(value, str) else ""


def _date(text: str) -> datetime.date | None:
    with suppress(ValueError):
        return None if text.isdecimal() else parse_date(text, day_first=True)
    return None
