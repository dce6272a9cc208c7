"""ALTO of any version and namespace."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import groupby, zip_longest

from crawler.readers.markup import Element, tag, words
from crawler.readers.typeset import Block, Page
from ml.ocr.hyphens import HYPHENS

_PUNCTUATION = ".,;:!?()\"'“”‘’«»…"


class Alto:
    def __init__(self, root: Element) -> None:
        self._root = root

    def pages(self) -> Iterator[Page]:
        image = words(self._root.find("{*}Description/{*}sourceImageInformation/{*}fileName"))
        ranks = self._reading_order()
        for page in self._root.iter("{*}Page"):
            strings = list(page.iter("{*}String"))
            if ranks:
                strings.sort(key=lambda string: _rank(string, ranks))
            yield Page(blocks(strings), image)

    def has(self, name: str | None) -> bool:
        return name is None or name in self._by_id

    def strings(self, begin: str | None, end: str | None) -> list[Element]:
        """The words from one element to another, as METS points to them. No `begin` is all."""
        if begin is None:
            return self._strings
        if begin not in self._by_id:
            return []
        first = list(self._by_id[begin].iter("{*}String"))
        last = list(self._by_id[end].iter("{*}String")) if end in self._by_id else []
        if not (first and last):
            return first or last
        return self._strings[self._positions[first[0]] : self._positions[last[-1]] + 1]

    @cached_property
    def _strings(self) -> list[Element]:
        return list(self._root.iter("{*}String"))

    @cached_property
    def _positions(self) -> dict[Element, int]:
        return {string: position for position, string in enumerate(self._strings)}

    @cached_property
    def _by_id(self) -> dict[str | None, Element]:
        return {name: element for element in self._root.iter("*") if (name := element.get("ID"))}

    def _reading_order(self) -> dict[str | None, int]:
        """By ALTO 4.3's ReadingOrder or by the older IDNEXT. Without them, the file's order."""
        references = self._root.iterfind("{*}ReadingOrder//{*}ElementRef")
        names = [name for reference in references for name in reference.get("REF", "").split()]
        if not names:
            found = self._root.iter("{*}TextBlock", "{*}ComposedBlock")
            names = _chains({block.get("ID", ""): block.get("IDNEXT") for block in found})
        return {name: rank for rank, name in enumerate(names)}


def blocks(strings: Iterable[Element]) -> list[Block]:
    """The lines that these words make, block by block."""
    spelled = _spelled(list(strings))
    found: list[Block] = []
    for _, in_block in groupby(spelled, lambda string: _above(string, "TextBlock")):
        found.append([])
        for _, in_line in groupby(in_block, lambda string: string.getparent()):
            found[-1].append("".join(("" if _goes_on(s) else " ") + spelled[s] for s in in_line))
    return found


def _spelled(strings: list[Element]) -> dict[Element, str]:
    """What each word says. One that a line broke is whole in its first half, and has no second."""
    spelled = {string: _content(string) for string in strings}
    for first, second in zip_longest(strings, strings[1:]):
        whole = first.get("SUBS_CONTENT") if first.get("SUBS_TYPE") == "HypPart1" else None
        if not whole or first not in spelled:
            continue
        if second is not None:
            # Some engines leave a word's punctuation out of its substitute, or mark one half only.
            joined = spelled[first].rstrip(HYPHENS) + spelled[second]
            is_same = joined.strip(_PUNCTUATION) == whole
            if is_same or second.get("SUBS_TYPE") == "HypPart2":
                whole = joined if is_same else whole
                del spelled[second]
        spelled[first] = whole
    return spelled


def _content(string: Element) -> str:
    content, following = string.get("CONTENT", ""), string.getnext()
    hyphen = following is not None and tag(following) == "HYP"
    broken = hyphen or string.get("SUBS_TYPE") == "HypPart1"
    return f"{content}-" if broken and content[-1:].isalnum() else content


def _goes_on(string: Element) -> bool:
    """A change of type cuts a word in two, whose parts touch. Not all files mark their spaces."""
    before = string.getprevious()
    if before is None or tag(before) != "String":
        return False
    try:
        end = float(before.get("HPOS", "")) + float(before.get("WIDTH", ""))
        touches = abs(float(string.get("HPOS", "")) - end) <= 1
    except ValueError:
        return False
    return touches and string.find("../{*}SP") is not None


def _above(element: Element, name: str) -> Element | None:
    return next(element.iterancestors(f"{{*}}{name}"), None)


def _rank(string: Element, ranks: dict[str | None, int]) -> int:
    """What the order leaves out comes last."""
    names = (element.get("ID") for element in (string, *string.iterancestors()))
    return next((ranks[name] for name in names if name in ranks), len(ranks))


def _chains(following: dict[str, str | None]) -> list[str]:
    followers = set(following.values()) - {None}
    if not followers:
        return []
    order: dict[str, None] = {}
    for head in sorted(following, key=lambda name: name in followers):
        name: str | None = head
        while name in following and name not in order:
            assert name is not None
            order[name] = None
            name = following[name]
    return list(order)
