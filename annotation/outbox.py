"""What coders did at the desk, as `static/annotation/outbox.js` sends it.

The browser sends each act again until it hears back, so every one is safe to repeat.
"""

import json
from collections.abc import Mapping
from typing import Annotated, Literal, cast
from uuid import UUID

from django.core.signing import BadSignature
from django.utils.functional import SimpleLazyObject
from pydantic import BaseModel, Field, TypeAdapter, ValidationError

from annotation.forms import VoteForm
from annotation.handouts import Handout
from annotation.models import Vote
from annotation.skips import skip, unskip
from annotation.voting import Ballot, Coder, cast_vote, undo_vote
from crawler.models import Article
from ml.messages import UserError

MAX_ACTS = 50


class Act(BaseModel):
    id: UUID


class Parcel(BaseModel):
    """Acts are checked one by one, so that a bad one can't hold up those behind it."""

    coder: int
    acts: list[dict[str, object]] = Field([], max_length=MAX_ACTS)
    holding: list[int] = Field([], max_length=MAX_ACTS)
    """The articles that the browser has, the one on screen first."""
    leaving: bool = False


class Voting(Act):
    kind: Literal["vote"]
    handout: str
    seconds: float = Field(ge=0, allow_inf_nan=False)
    form: dict[str, object]


class Undoing(Act):
    kind: Literal["undo"]
    vote: UUID


class Skipping(Act):
    kind: Literal["skip", "unskip"]
    handout: str


_ACT: TypeAdapter[Voting | Undoing | Skipping] = TypeAdapter(
    Annotated[Voting | Undoing | Skipping, Field(discriminator="kind")]
)


def read_parcel(body: bytes) -> Parcel:
    # pydantic's own reader would refuse the whole parcel for one lone surrogate in a note.
    return Parcel.model_validate(json.loads(body))


def carry_out(coder: Coder, sent: Mapping[str, object]) -> None:
    """Raises a `UserError` if this act can never succeed."""
    try:
        act = _ACT.validate_python(sent)
    except ValidationError:
        raise _unreadable() from None
    if isinstance(act, Undoing):
        if vote := Vote.objects.filter(coder=coder.pk, token=act.vote, undone_at=None).first():
            undo_vote(coder, vote)
        return
    handout = own_handout(coder, act.handout)
    if isinstance(act, Voting):
        vote_with(handout, act.form, act.id, act.seconds)
    else:
        (skip if act.kind == "skip" else unskip)(handout.coder_id, handout.article_id)


def own_handout(coder: Coder, signed: str) -> Handout:
    try:
        handout = Handout.from_signed(signed)
    except (BadSignature, UnicodeError):
        raise _unreadable() from None
    if handout.coder_id != coder.pk:
        raise UserError("That article was handed to someone else, so nothing was saved.")
    return handout


def vote_with(handout: Handout, fields: Mapping[str, object], token: UUID, seconds: float) -> Vote:
    # Only findings need the article, and 98 votes in 100 have none.
    article = SimpleLazyObject(lambda: Article.objects.get(id=handout.article_id))
    form = VoteForm(fields, cast(Article, article))
    if not form.is_valid():
        raise UserError("Your vote was not saved. %(problem)s", problem=form.problem)
    return cast_vote(handout, Ballot(token=token, seconds=seconds, **form.cleaned_data))


def _unreadable() -> UserError:
    return UserError("The server could not read what this page sent. Reload it and vote again.")
