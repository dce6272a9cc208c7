"""A report in one language, as plain values. The page and the Word file are both made from it."""

import re
from typing import Annotated, Literal

from pydantic import AfterValidator, BaseModel, Field

_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")

Text = Annotated[str, AfterValidator(lambda text: _NOT_IN_XML.sub(" ", text))]
"""OCR leaves control characters, and a single one spoils a Word file."""


class Heading(BaseModel):
    kind: Literal["heading"] = "heading"
    text: Text


class Paragraph(BaseModel):
    kind: Literal["paragraph"] = "paragraph"
    text: Text


class Cell(BaseModel):
    text: Text
    url: str = ""
    """The list of the articles that it counts."""
    key: str = ""
    """In the head of a row or a column: what it is found by, whatever it is called by then."""


class Table(BaseModel):
    """Each row's first cell names it, and the others hold figures."""

    kind: Literal["table"] = "table"
    key: str
    number: int = 0
    caption: Text
    columns: list[Cell]
    rows: list[list[Cell]]
    note: Text = ""
    """Its unit and its base."""


class Series(BaseModel):
    name: str
    """Either "confirmed" or "earlier", which gives it its look."""
    label: Text
    numbers: list[int | None]
    """None where there is no data."""
    links: list[str | None]


class Chart(BaseModel):
    kind: Literal["chart"] = "chart"
    number: int = 0
    shape: Literal["bar", "line"]
    caption: Text
    labels: list[Text]
    series: list[Series]
    note: Text = ""

    @property
    def drawing(self) -> dict[str, object]:
        """As `static/dashboards/charts.js` takes it."""
        return {"kind": self.shape, **self.model_dump(include={"labels", "series"})}


class Quotation(BaseModel):
    key: str
    about: Text
    """The group and the category."""
    passages: list[Text]


class Example(BaseModel):
    kind: Literal["example"] = "example"
    article: int
    headline: Text
    byline: Text
    quotations: list[Quotation]


Block = Heading | Paragraph | Table | Chart | Example


class Document(BaseModel):
    language: str
    title: Text
    subtitle: Text
    status: Text
    """Whether it is a draft, or when it was published."""
    blocks: list[Annotated[Block, Field(discriminator="kind")]]
