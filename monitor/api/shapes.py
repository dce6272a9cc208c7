"""What the API answers with. `Article` describes the record of `monitor.exports.records`."""

import datetime
from typing import Literal

from pydantic import BaseModel, Field

State = Literal["waiting", "running", "done", "failed", "cancelled"]


class Span(BaseModel):
    """Code points into the text, end exclusive."""

    start: int
    end: int


class Finding(BaseModel):
    """Hate speech of one category against one group. Imported ones may lack a part."""

    group: str | None
    category: str | None
    passages: list[Span]
    in_title: bool


class GroupScore(BaseModel):
    group: str
    score: float
    flagged: bool


class Score(BaseModel):
    """What a model thinks. It is never a decision."""

    score: float = Field(description="From 0 to 1.")
    hateful: bool = Field(description="Whether the score reaches the model's threshold.")
    groups: list[GroupScore] = Field(description="Best first.")
    evidence: list[Span] = Field(description="Best first.")


class Prediction(Score):
    """What a model last thought of an article. It is never a decision."""

    version: int | None = Field(description="`null` for the patterns.")


class Ocr(BaseModel):
    status: str = Field(description="`clean`, `damaged`, `joined` or `foreign`.")
    score: float | None
    failed: list[str] = Field(description="The criteria that the text failed.")


class Article(BaseModel):
    """The record of an export, with the article's number."""

    mercek_id: int = Field(description="Its number here, as in the address of its page.")
    id: int | str | None = Field(description="The source's own, which need not be unique.")
    title: str | None
    text: str
    original_text: str | None = Field(None, description="As it came, if that differs.")
    outlet: str | None
    scope: str | None = Field(description="`national`, `regional` or `local`.")
    city: str | None
    type: str | None
    author: str | None
    date: datetime.date | None
    page: int | str | None
    url: str | None
    language: str | None
    cluster: str = Field(description="Equal for copies of one story.")
    split: str
    ocr: Ocr
    quarantined: bool
    groups: list[str] = Field(description="Those that it names, hatefully or not.")
    hateful: bool | None = Field(description="The decision, or `null` without one.")
    unreadable: bool
    findings: list[Finding] = Field(description="The decision's.")
    votes: list[bool | Literal["unsure", "unreadable"] | None]
    spans: list[Span] = Field(description="All that anyone marked.")
    awaits_vote: bool = Field(description="Always false here: an export's key for a blind vote.")
    withheld: bool = Field(
        description="It is still read blind, so its votes, spans and prediction are left out."
    )
    prediction: Prediction | None
