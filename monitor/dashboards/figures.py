"""What `Counts` answers with. Each is a frozen value that `to_json` and `from_json` carry whole."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import Annotated, Any, Literal, NamedTuple, TypeVar

from django.utils.translation import gettext_lazy as _
from pydantic import PlainSerializer, PlainValidator, TypeAdapter

from monitor.dashboards.periods import Step
from monitor.dashboards.rates import Rate, Trend, trend
from monitor.dashboards.selection import Selection

T = TypeVar("T")

Unit = Literal["articles", "findings", "stories"]
UNITS = {"articles": _("Articles"), "findings": _("Findings"), "stories": _("Distinct stories")}
"""What flagged and confirmed figures count. A model makes no findings, so it stays in articles."""

BASES = ("collected", "read", "scored")
"""Always in articles, and not narrowed by a category or a pattern, which only hits have."""

_Selection = Annotated[
    Selection,
    PlainValidator(Selection.from_parameters, json_schema_input_type=dict[str, str]),
    PlainSerializer(Selection.parameters, return_type=dict[str, str]),
]


def measured(selection: Selection, measure: str) -> Selection:
    """The articles behind one of a selection's figures."""
    if measure in ("flagged", "confirmed"):
        return selection.but(measure=measure)
    return selection.but(measure=measure, category="", pattern="")


def unit_of(measure: str, unit: Unit) -> Unit:
    return (
        unit if measure == "confirmed" or (measure, unit) == ("flagged", "stories") else "articles"
    )


class Cell(NamedTuple):
    """One number. `selection.url` lists the articles behind it."""

    number: int | None
    """None where there is no data, which is not the same as 0."""
    unit: Unit
    selection: Selection


@dataclass(frozen=True)
class Row:
    """The figures of one selection: the total, or one group, outlet or week of it."""

    key: str
    """The value of the dimension's filter, or a period's first day."""
    label: str
    """In the language that was active when it was counted."""
    selection: _Selection
    unit: Unit
    collected: int
    read: int
    scored: int
    flagged: int | None
    """None under a category, as models don't tell categories apart."""
    confirmed: int
    flagged_rate: Rate | None
    """Flagged articles among the scored."""
    confirmed_rate: Rate | None
    """Confirmed articles among the read. No prevalence: the likeliest are read first."""
    gap: bool = False
    """Nothing at all came from these outlets in this period."""
    note: str = ""
    earlier: "Row | None" = None
    """The same in the period that it is compared with."""

    def cell(self, measure: str) -> Cell:
        """Nothing confirmed is no news where nothing was read, so that has no number."""
        base = {"flagged": self.scored, "confirmed": self.read}.get(measure)
        number = getattr(self, measure)
        unknown = self.gap or (not number and base == 0 and self.collected > 0)
        selection = measured(self.selection, measure)
        return Cell(None if unknown else number, unit_of(measure, self.unit), selection)

    @property
    def cells(self) -> dict[str, Cell]:
        return {measure: self.cell(measure) for measure in (*BASES, "flagged", "confirmed")}

    def change(self, measure: str = "confirmed") -> int | None:
        """Since the earlier period, if both have data."""
        now = self.cell(measure).number
        before = self.earlier.cell(measure).number if self.earlier else None
        return None if now is None or before is None else now - before

    def trend(self, measure: str = "confirmed") -> Trend | None:
        """Of the rate, so that collecting or reading more is not taken for a rise."""
        now, before = (getattr(row, f"{measure}_rate", None) for row in (self, self.earlier))
        return trend(now, before) if now and before else None


@dataclass(frozen=True)
class Table:
    """A breakdown by one of `DIMENSIONS`, or a series in time."""

    dimension: str
    """A dimension's name, or "day", "week" or "month"."""
    heading: str
    unit: Unit
    rows: list[Row]
    """Ranked, or oldest first."""
    rest: list[Row]
    """Those that have no rank or place: the unknown outlet, the undated, the days out of range."""
    size: int
    """How many `rows` there would be without a limit."""

    @property
    def all_rows(self) -> list[Row]:
        return [*self.rows, *self.rest]

    @property
    def step(self) -> Step | None:
        steps: dict[str, Step] = {"day": "day", "week": "week", "month": "month"}
        return steps.get(self.dimension)


@dataclass(frozen=True)
class Grid:
    """A two-way table of one measure."""

    down: str
    across: str
    measure: str
    unit: Unit
    rows: list[Row]
    columns: list[Row]
    numbers: list[list[int]]
    """By row, and then by column."""

    def cell(self, row: int, column: int) -> Cell:
        filters = {"measure": self.measure, self.across: self.columns[column].key}
        return Cell(self.numbers[row][column], self.unit, self.rows[row].selection.but(**filters))


@dataclass(frozen=True)
class Prevalence:
    """How much of what comes in undecided is hateful, judged from the random share alone."""

    selection: _Selection
    drawn: int
    read: int
    awaiting: int
    confirmed: int
    picked: int
    """Of the read, those that an analyst decided out of turn. They weigh less in `rate`."""
    rate: Rate | None
    """Only suspect articles wait for review, so its interval allows for their being hateful."""


@dataclass(frozen=True)
class Totals:
    row: Row
    confirmed: dict[Unit, int]
    """In each unit."""
    awaiting: int
    """Articles that coders have read and that await review."""
    undated: Row
    """Under the other filters. These are in `row` only when there is no period."""
    prevalence: Prevalence


@dataclass(frozen=True)
class Story:
    """The copies of one story. Its row's label is a headline, and its key that article's id."""

    row: Row
    outlets: int


def to_json(figures: object) -> Any:
    """Dictionaries, lists, texts and numbers, for any of this module's values."""
    return _adapter(type(figures)).dump_python(figures, mode="json")


def from_json(kind: type[T], data: object) -> T:
    """`from_json(Table, to_json(table)) == table`."""
    figures: T = _adapter(kind).validate_python(data)
    return figures


_adapter: Callable[[Any], TypeAdapter[Any]] = cache(TypeAdapter)
