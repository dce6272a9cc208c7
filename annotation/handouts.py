"""An article as a coder is given it, and the signed receipt that their vote must bring back."""

from typing import NamedTuple, Self

from django.core import signing
from django.utils import timezone
from django.utils.translation import gettext

from annotation.marks import Mark, marked_parts
from annotation.models import QueueItem
from annotation.prepared import Prepared, Slot
from annotation.queue import Suggestion
from crawler.models import Article, TargetGroup
from ml.lexicon import FAMILIES

_SALT = "annotation.handout"
_ITEM = Prepared(QueueItem.objects.filter(article=Slot("article")))
_ARTICLE = Prepared(Article.objects.filter(id=Slot("article")).defer("original_text"))
_NAMED = Prepared(TargetGroup.objects.filter(articles=Slot("article")))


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


def card(coder_id: int, article_id: int) -> dict[str, object]:
    """The context for `annotation/_card.html`."""
    [item], [article] = _ITEM.objects(article=article_id), _ARTICLE.objects(article=article_id)
    names = {group.slug: str(group) for group in _NAMED.objects(article=article_id)}
    suggestion: Suggestion | None = None if item.blind else item.suggestion
    flagged = suggestion["flagged"] if suggestion else None
    evidence = [Mark(*span, "evidence") for span in suggestion["evidence"]] if suggestion else []
    handout = Handout(article_id, coder_id, flagged, at=timezone.now().timestamp())
    context = {**marked_parts(article, names, evidence), "handout": handout.signed()}
    if suggestion:
        context["suggestion"] = {
            "flagged": flagged,
            "has_evidence": bool(evidence),
            "groups": [names[slug] for slug in suggestion["groups"] if slug in names],
            "reasons": [(gettext(FAMILIES[f]), words) for f, words in suggestion["patterns"]],
        }
    return context
