"""What a METS file says: its pages, its articles, and where each article's words are."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from crawler.readers.markup import Element, words

_XLINK = re.compile(r"\{[^}]*xlink\}", re.IGNORECASE)
_ADVERTS = {"advert", "advertisement", "ad"}
_STORIES = {
    *("article", "section", "chapter", "contribution", "editorial", "letter", "review"),
    *("death_notice", "obituary", "familyannouncement", *_ADVERTS),
}
_GROUPS = ("section", "chapter")
_ISSUES = ("issue", "volume", "newspaper")
_HEADINGS = {"title", "headline"}
_RANK = re.compile(r"\d{1,9}")
_PAGE_LABEL = re.compile(r"\w{1,3}")
"""A longer one is what OCR made of the page's corner."""

_DATE_AND_AFTER = re.compile(
    r"[\s,(-]*(?:\b[Nn]o\.? ?\d+ )?\b(\d{4}-\d\d-\d\d|\d\d?\.\d\d?\.\d{4}).*"
)


class Area(NamedTuple):
    """A stretch of an OCR file, between the ids of two of its elements."""

    file: str
    begin: str | None
    end: str | None
    is_heading: bool


class Story(NamedTuple):
    id: str | None
    kind: str
    title: str
    author: str
    areas: list[Area]


class Leaf(NamedTuple):
    label: str
    files: list[str]


class Structure:
    def __init__(self, root: Element) -> None:
        _put_in_order(root)
        self._root = root
        self._by_id = {e.get("ID", ""): e for e in root.iter("{*}div", "{*}dmdSec")}
        self._links = self._read_links()
        self.hrefs = {
            file.get("ID", ""): _xlink(location, "href")
            for file in root.iter("{*}file")
            for location in file.iterfind("{*}FLocat")
        }
        self.pages = self._read_pages()
        self.page_of = {key: n for n, page in enumerate(self.pages, 1) for key in page.files}
        dated = _DATE_AND_AFTER.search(root.get("LABEL", ""))
        issued = (words(date) for date in root.iter("{*}dateIssued"))
        self.date = max(issued, key=len, default="") or (dated[1] if dated else "")
        self.outlet = _DATE_AND_AFTER.sub("", self._read_outlet()).rstrip(". ")[:200]

    def stories(self) -> Iterator[Story]:
        for div in self._root.iter("{*}div"):
            if _kind(div) in _STORIES:
                story = self._story(div)
                # A section has short news of its own, or is just the heading of some articles.
                if _kind(div) not in _GROUPS or not all(area.is_heading for area in story.areas):
                    yield story

    def _story(self, div: Element) -> Story:
        described = self._records(div)
        titles = (_title(about.find(".//{*}mods/{*}titleInfo")) for about in described)
        names = (name for about in described for name in about.iterfind(".//{*}mods/{*}name"))
        authors = (" ".join(map(words, name.iterfind("{*}namePart"))) for name in names)
        own = [inner for inner in div.iter("{*}div") if _story_of(inner) is div]
        linked = [part for inner in own for part in self._links.get(inner.get("ID", ""), [])]
        areas = list(_areas(own)) or list(_areas(linked))
        return Story(
            div.get("ID"),
            "advertisement" if _kind(div) in _ADVERTS else "",
            next(filter(None, titles), div.get("LABEL", "")),
            "; ".join(filter(None, authors)),
            _with_one_heading(areas),
        )

    def _read_links(self) -> dict[str, list[Element]]:
        """The parts of pages that each logical division is linked to."""
        pairs = [(_xlink(e, "from"), _xlink(e, "to")) for e in self._root.iter("{*}smLink")]
        for group in self._root.iter("{*}smLinkGrp"):
            ends = [_xlink(e, "href").lstrip("#") for e in group.iterfind("{*}smLocatorLink")]
            pairs += [(ends[0], end) for end in ends[1:]]
        links: dict[str, list[Element]] = {}
        for logical, physical in pairs:
            if physical in self._by_id:
                links.setdefault(logical, []).append(self._by_id[physical])
        return links

    def _read_pages(self) -> list[Leaf]:
        maps = self._root.findall("{*}structMap")
        physical = [found for found in maps if found.get("TYPE", "").lower() == "physical"] or maps
        divs = [div for found in physical[:1] for div in found.iter("{*}div")]
        pages = [div for div in divs if _kind(div).endswith("page")] or [
            div for div in divs if div.find("{*}fptr") is not None and div.find("{*}div") is None
        ]
        return [_leaf(page, number) for number, page in enumerate(pages, start=1)]

    def _read_outlet(self) -> str:
        """The paper that the issue belongs to, or else the issue's own title."""
        for path in ("{*}relatedItem[@type='host']/{*}titleInfo", "{*}titleInfo"):
            for about in self._issue_records():
                if title := _title(about.find(f".//{{*}}mods/{path}")):
                    return title
        return self._root.get("LABEL", "")

    def _records(self, *divs: Element) -> list[Element]:
        keys = (key for div in divs for key in div.get("DMDID", "").split())
        return [self._by_id[key] for key in keys if key in self._by_id]

    def _issue_records(self) -> list[Element]:
        """Those of the issue first, and then those that belong to no part of it."""
        divs = list(self._root.iter("{*}div"))
        issue = [div for kind in _ISSUES for div in divs if _kind(div) == kind]
        parts = set(self._records(*(div for div in divs if _story_of(div) is not None)))
        others = (about for about in self._root.iter("{*}dmdSec") if about not in parts)
        return [*self._records(*issue), *others]


def _put_in_order(root: Element) -> None:
    """By ORDER, where it ranks all the siblings. Some files count each type by itself."""
    for parent in list(root.iter("{*}structMap", "{*}div", "{*}seq")):
        parts = list(parent.iterchildren("{*}div", "{*}area"))
        ranked = {int(n): part for part in parts if _RANK.fullmatch(n := part.get("ORDER", ""))}
        if len(ranked) == len(parts) and list(ranked) != sorted(ranked):
            parent.extend([ranked[n] for n in sorted(ranked)])


def _leaf(page: Element, number: int) -> Leaf:
    label = page.get("ORDERLABEL", "").strip(" []")
    keys = (pointer.get("FILEID") for pointer in page.iter("{*}fptr", "{*}area"))
    return Leaf(
        label if _PAGE_LABEL.fullmatch(label) else str(number),
        list(dict.fromkeys(filter(None, keys))),
    )


def _areas(divs: list[Element]) -> Iterator[Area]:
    """A link to a whole page says which page an article is on, and not which words it has."""
    for div in divs:
        is_heading = _kind(div) in _HEADINGS or div.get("LABEL") == "Headline"
        for area in div.iterfind("{*}fptr//{*}area[@BEGIN]"):
            if not _kind(div).endswith("page"):
                yield Area(area.get("FILEID", ""), area.get("BEGIN"), area.get("END"), is_heading)


def _with_one_heading(areas: list[Area]) -> list[Area]:
    """Headings that come after the text has begun are part of it."""
    start = next((at for at, area in enumerate(areas) if not area.is_heading), len(areas))
    return [area._replace(is_heading=at < start) for at, area in enumerate(areas)]


def _story_of(div: Element) -> Element | None:
    around = (div, *div.iterancestors("{*}div"))
    return next((outer for outer in around if _kind(outer) in _STORIES), None)


def _kind(div: Element) -> str:
    return div.get("TYPE", "").lower()


def _title(info: Element | None) -> str:
    parts = () if info is None else info.iterchildren("{*}nonSort", "{*}title")
    return " ".join(map(words, parts)).replace("' ", "'").strip()


def _xlink(element: Element, name: str) -> str:
    values = (value for key, value in element.items() if _XLINK.sub("", str(key)) == name)
    return str(next(values, ""))
