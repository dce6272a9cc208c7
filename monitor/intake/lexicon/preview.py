"""What a change to the lexicon would match."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import NamedTuple, TypeAlias

from django.db import transaction

from crawler.lexicon import current_lexicon
from crawler.models import Article
from ml.lexicon import Lexicon
from ml.mentions import find_mentions, find_watch_words
from ml.patterns import find_patterns

CHARACTERS = 2_000_000
"""How much of the newest text is searched: some 1,000 articles, in about two seconds."""
EXAMPLES = 25
CONTEXT = 60

Found: TypeAlias = set[tuple[int, int, object]]
Search: TypeAlias = Callable[[str, Lexicon], Found]


def group_names(text: str, lexicon: Lexicon) -> Found:
    return {(found.start, found.end, found.group) for found in find_mentions(text, lexicon)}


def watch_words(text: str, lexicon: Lexicon) -> Found:
    return {(found.start, found.end, None) for found in find_watch_words(text, lexicon)}


def patterns(text: str, lexicon: Lexicon) -> Found:
    hits = find_patterns(text, find_mentions(text, lexicon), lexicon)
    return {(hit.start, hit.end, hit.family) for hit in hits}


class Example(NamedTuple):
    article_id: int | None
    before: str
    words: str
    after: str


@dataclass
class Difference:
    count: int = 0
    examples: list[Example] = field(default_factory=list)

    def add(self, article_id: int | None, text: str, found: Found) -> None:
        self.count += len(found)
        for start, end, _ in sorted(found, key=lambda f: f[:2])[: EXAMPLES - len(self.examples)]:
            before, after = text[max(0, start - CONTEXT) : start], text[end : end + CONTEXT]
            self.examples.append(Example(article_id, before, text[start:end], after))


@dataclass
class Preview:
    articles: int = 0
    gained: Difference = field(default_factory=Difference)
    lost: Difference = field(default_factory=Difference)


def preview(change: Callable[[], object], search: Search, sample: str = "") -> Preview:
    """Make the change, look, and roll it back. `sample` is searched before the newest articles."""
    with transaction.atomic():
        before = current_lexicon()
        change()
        after = current_lexicon()
        transaction.set_rollback(True)
    texts = _newest_texts()
    result = Preview(articles=len(texts))
    texts = [(None, sample), *texts]
    # One lexicon at a time, as the matchers keep the last one at hand.
    old, new = ([search(text, lexicon) for _, text in texts] for lexicon in (before, after))
    for (article_id, text), was, would in zip(texts, old, new, strict=True):
        result.gained.add(article_id, text, would - was)
        result.lost.add(article_id, text, was - would)
    return result


def _newest_texts() -> list[tuple[int | None, str]]:
    rows: Iterable[tuple[int, str, str]] = (
        Article.objects.order_by("-id").values_list("id", "title", "text").iterator(200)
    )
    texts: list[tuple[int | None, str]] = []
    size = 0
    for article_id, title, text in rows:
        texts.append((article_id, f"{title}\n\n{text}"))
        if (size := size + len(text)) >= CHARACTERS:
            break
    return texts
