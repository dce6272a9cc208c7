"""An article as it arrives, from a file or a spider."""

import datetime
from typing import Annotated, Literal, Self

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from crawler.dates import parse_date
from crawler.models import Scope, Split
from ml.messages import gettext_noop
from ml.records import InvalidError, Record, Text, parse_label
from ml.text import ascii_fold, normalize

Ballot = bool | Literal["unsure", "unreadable"] | None
"""One coder's label. None holds the place of a coder who gave none."""

SCOPE_WORDS = {
    **dict.fromkeys(["national", "ulusal", "yaygin"], Scope.NATIONAL),
    **dict.fromkeys(["regional", "bolgesel"], Scope.REGIONAL),
    **dict.fromkeys(["local", "yerel"], Scope.LOCAL),
}
_SPLITS = {"val": Split.DEV, "valid": Split.DEV, "validation": Split.DEV}


def _synonyms(words: dict[str, Scope] | dict[str, Split]) -> BeforeValidator:
    def read(value: object) -> str:
        word = ascii_fold(str(value).strip())
        return words.get(word, word)

    return BeforeValidator(read)


def _ballot(value: object) -> object:
    if value in (None, ""):
        return None
    word = str(value).strip().lower()
    return word if word in ("unsure", "unreadable") else parse_label(value)


def _ballots(value: object) -> object:
    if not isinstance(value, list | tuple):
        raise InvalidError(
            gettext_noop("give a list with a label for each coder, such as [true, false]")
        )
    return [_ballot(ballot) for ballot in value]


def _day(value: object) -> datetime.date:
    return value if isinstance(value, datetime.date) else parse_date(str(value))


def one_line(text: str) -> str:
    return " ".join(normalize(text).split())


Line = Annotated[Text, AfterValidator(one_line)]


class Incoming(Record):
    """The record of `import_articles`: what the models see, and where it was printed."""

    text: Text = ""
    title: Line = ""
    outlet: Annotated[Line, Field(max_length=200)] = ""
    scope: Annotated[Scope, _synonyms(SCOPE_WORDS)] | None = None
    city: Annotated[Line, Field(max_length=100)] = ""
    type: Line = ""
    date: Annotated[datetime.date, BeforeValidator(_day)] | None = None
    author: Line = ""
    url: Line = ""
    page: Line = ""
    language: Line = ""
    split: Annotated[Split, _synonyms(_SPLITS)] | None = None
    votes: Annotated[tuple[Ballot, ...], BeforeValidator(_ballots)] = Field((), max_length=100)

    # An export adds these, so that it is read back as it was.
    awaits_vote: bool = False
    unreadable: bool = False
    original_text: Text | None = None
    quarantined: bool | None = None

    @model_validator(mode="after")
    def _has_text(self) -> Self:
        if not self.text.strip() and not self.quarantined:
            raise InvalidError(gettext_noop('"text" is missing or empty'))
        return self

    @property
    def has_verdict(self) -> bool:
        return self.unreadable or any(label is not None for label in (self.hateful, *self.votes))

    @property
    def has_labels(self) -> bool:
        return self.has_verdict or bool(self.findings or self.spans)


class Scanned(Incoming):
    """An article with the image of its page, as `scans.as_scan` gives it."""

    scan: bytes | None = None


class Clipping(Scanned):
    """An article that a source brought. Its `url` is not fetched again."""

    source_id: int
