"""Keeping the guideline's versions, and showing its Markdown safely."""

from difflib import unified_diff
from functools import lru_cache
from importlib.resources import files
from typing import NamedTuple

from django.db import IntegrityError, transaction
from django.utils.safestring import SafeString
from markdown_it import MarkdownIt

from annotation.models import Guideline
from ml.messages import UserError

_MARKDOWN = MarkdownIt("commonmark", {"html": False}).disable("image")


class ChangedLine(NamedTuple):
    added: bool
    text: str


def seed_guideline(**_signal: object) -> None:
    if not Guideline.objects.exists():
        data = files("annotation") / "data"
        Guideline.objects.create(
            number=1,
            text_tr=(data / "guideline.tr.md").read_text("utf-8").strip(),
            text_en=(data / "guideline.en.md").read_text("utf-8").strip(),
        )


def publish(version: Guideline, *, after: int) -> None:
    """Put a new version in force, unless another has followed the one that its author saw."""
    version.number = min(after, Guideline.objects.latest().number) + 1
    try:
        with transaction.atomic():
            version.save(force_insert=True)
    except IntegrityError:
        raise UserError(
            "Someone saved the guideline while you had it open. "
            "Look at their changes, and save again if yours should replace them."
        ) from None


def restore(earlier: Guideline, author_id: int, *, after: int) -> None:
    texts = {"text_tr": earlier.text_tr, "text_en": earlier.text_en}
    publish(Guideline(author_id=author_id, restores=earlier, **texts), after=after)


def changes(before: Guideline, after: Guideline) -> list[ChangedLine]:
    """The lines that went and came, the Turkish ones first."""
    return [
        ChangedLine(line[0] == "+", line[1:])
        for old, new in zip(before.lines, after.lines, strict=True)
        for line in list(unified_diff(old, new, n=0))[2:]
        if line[0] in "+-" and line[1:].strip()
    ]


@lru_cache(maxsize=8)
def formatted(markdown: str) -> SafeString:
    """HTML in the source stays text, and so does a link to a script."""
    tokens = _MARKDOWN.parse(markdown)
    for token in tokens:
        if token.tag == "h1":  # the page has its own
            token.tag = "h2"
    return SafeString(_MARKDOWN.renderer.render(tokens, _MARKDOWN.options, {}))
