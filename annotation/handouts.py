"""An article as a coder is given it, and the signed receipt that their vote must bring back."""

from collections.abc import Sequence
from typing import NamedTuple, Self

from django.core import signing
from django.utils import timezone
from django.utils.translation import gettext

from annotation.marks import Mark, marked_parts
from annotation.models import QueueItem
from annotation.queue import Suggestion
from crawler.models import TargetGroup
from ml.lexicon import FAMILIES

_SALT = "annotation.handout"


class Handout(NamedTuple):
    """What a coder was given. It outlasts the lease, so that a late vote is not lost."""

    article_id: int
    coder_id: int
    suggested: bool | None
    """The suggestion as it went out, which a new model may change before the vote comes."""
    at: float

    def signed(self) -> str:
        return signing.Signer(salt=_SALT).sign_object(self)

    @classmethod
    def from_signed(cls, signed: str) -> Self:
        return cls(*signing.Signer(salt=_SALT).unsign_object(signed))


def cards(coder_id: int, article_ids: Sequence[int]) -> list[dict[str, object]]:
    """The contexts for `annotation/_card.html`."""
    if not article_ids:
        return []
    items = QueueItem.objects.select_related("article__outlet").defer("article__original_text")
    by_id = items.in_bulk(article_ids)
    names = {group.slug: str(group) for group in TargetGroup.objects.only(*_NAMES)}
    return [_card(coder_id, by_id[article_id], names) for article_id in article_ids]


_NAMES = ("slug", "name_tr", "name_en")


def _card(coder_id: int, item: QueueItem, names: dict[str, str]) -> dict[str, object]:
    suggestion: Suggestion | None = None if item.blind else item.suggestion
    flagged = suggestion["flagged"] if suggestion else None
    evidence = [Mark(*span, "evidence") for span in suggestion["evidence"]] if suggestion else []
    handout = Handout(item.article_id, coder_id, flagged, at=timezone.now().timestamp())
    card = {**marked_parts(item.article, names, evidence), "handout": handout.signed()}
    if suggestion:
        card["suggestion"] = {
            "flagged": flagged,
            "groups": [names[slug] for slug in suggestion["groups"] if slug in names],
            "reasons": [(gettext(FAMILIES[f]), words) for f, words in suggestion["patterns"]],
        }
    return card
