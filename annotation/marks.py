"""An article's text as HTML, with layers of marks that may overlap."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from itertools import pairwise
from typing import NamedTuple

from django.utils.html import escape, format_html
from django.utils.safestring import SafeString

from crawler.alphabet import alphabetical
from crawler.models import Article, TargetGroup


class Mark(NamedTuple):
    start: int
    end: int
    layer: str
    label: str = ""


def marked(text: str, marks: Iterable[Mark]) -> SafeString:
    """The result holds the text and nothing else, so a selection in it gives true offsets."""
    opening: dict[int, list[Mark]] = defaultdict(list)
    cuts = {0, len(text)}
    for mark in marks:
        opening[mark.start].append(mark)
        cuts.update((mark.start, mark.end))
    active: list[Mark] = []
    pieces = []
    for start, end in pairwise(sorted(cuts)):
        active = [mark for mark in active + opening[start] if mark.end > start]
        pieces.append(_piece(text[start:end], active))
    return SafeString("".join(pieces))


def reading(article: Article, marks: Iterable[Mark] = ()) -> dict[str, object]:
    """The context for `annotation/_article.html` and `annotation/_editor.html`."""
    names = group_names()
    return {**marked_parts(article, names, marks), "group_names": names}


def marked_parts(
    article: Article, names: Mapping[str, str], marks: Iterable[Mark]
) -> dict[str, object]:
    """The context for `annotation/_article.html`: the article with its group names marked."""
    return {
        "article": article,
        "title_html": marked(article.title, _mentions(article, "title", names)),
        "text_html": marked(article.text, [*_mentions(article, "text", names), *marks]),
    }


def group_names() -> dict[str, str]:
    """By slug, in the reader's language and in the order of its alphabet."""
    groups = sorted(TargetGroup.objects.defer("spellings", "exceptions"), key=alphabetical)
    return {group.slug: str(group) for group in groups}


def _mentions(article: Article, part: str, names: Mapping[str, str]) -> list[Mark]:
    return [
        Mark(start, end, "mention", names.get(group, ""))
        for group, start, end in article.mentions_in(part)
    ]


def _piece(text: str, marks: list[Mark]) -> str:
    if not marks:
        return escape(text)
    return format_html(
        '<mark class="{}" title="{}">{}</mark>',
        " ".join(sorted({mark.layer for mark in marks})),
        " · ".join(dict.fromkeys(mark.label for mark in marks if mark.label)),
        text,
    )
