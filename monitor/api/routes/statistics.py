import datetime
from typing import Any, Literal

from django.http import HttpRequest
from ninja import Query, Router
from ninja.errors import HttpError
from pydantic import BaseModel, Field

from monitor.api.access import READER
from monitor.api.queries import MAX_LIMIT, Page, Paging, only_known
from monitor.dashboards.counts import Counts
from monitor.dashboards.dimensions import DIMENSIONS
from monitor.dashboards.figures import Grid, Row, Story, Table, Totals, Unit
from monitor.dashboards.forms import DashboardForm
from monitor.dashboards.periods import Step
from monitor.dashboards.rates import Trend
from monitor.exports.filters import Filters

router = Router(auth=READER, tags=["Statistics"])

_DIMENSIONS = ", ".join(f"`{name}`" for name in DIMENSIONS)
_TREND = "Of the rate of `measure` since the earlier period, if there is one and both have data."


class Counting(Filters):
    measure: Literal["confirmed", "flagged"] = Field(
        "confirmed", description="What is ranked, and what a grid holds. Rows have both."
    )
    unit: Unit = Field("articles", description="What flagged and confirmed figures count.")
    compare: Literal["none", "previous", "year", "days"] = Field(
        "none", description="Gives each row its `earlier` figures. It needs `since` and `until`."
    )
    earlier_since: datetime.date | None = Field(None, description="For `compare=days`.")
    earlier_until: datetime.date | None = Field(None, description="For `compare=days`.")

    def counts(self) -> Counts:
        compare = "" if self.compare == "previous" else self.compare
        form = self.checked(DashboardForm, compare=compare, measure="", unit="")
        selection = form.selection()
        assert selection
        if self.compare != "none" and not selection.period:
            raise HttpError(422, "compare: It needs a period. Give `since` and `until`.")
        if self.compare != "days" and (self.earlier_since or self.earlier_until):
            raise HttpError(422, "compare: Set it to `days`, or leave the earlier days out.")
        earlier = form.earlier(selection.period)
        return Counts(selection.but(measure=self.measure), self.unit, earlier)


class Ranking(Paging, Counting):
    pass


class Leading(Counting):
    limit: int = Field(12, ge=1, le=MAX_LIMIT, description=f"From 1 to {MAX_LIMIT}. Default: 12.")


class Stepping(Counting):
    step: Step | None = Field(None, description="Default: the one that suits the period.")


class Summary(BaseModel):
    totals: Totals
    trend: Trend | None = Field(description=_TREND)


class Breakdown(Page):
    items: list[Row] = Field(description="With the most hate speech first.")
    rest: list[Row] = Field(description="The articles that have no such value, on every page.")
    trends: dict[str, Trend | None] = Field(description=f"By each row's `key`. {_TREND}")


@router.get("/statistics", response=Summary, summary="Totals")
def totals(request: HttpRequest, query: Query[Counting]) -> Summary:
    """The dashboard's figures, from the same code. Never add flagged to confirmed.

    A row's `selection` holds filters for `/articles`, which lists what it counts once you add a
    `measure`. A row with `gap` had no data, so its zeros are none.
    """
    counts = only_known(request, query).counts()
    return Summary(totals=counts.totals(), trend=counts.total.trend(counts.measure))


@router.get(
    "/statistics/by/{dimension}",
    response=Breakdown,
    summary="A breakdown",
    description=f"By one of {_DIMENSIONS}. An article counts under each of its groups, "
    "categories and patterns, so those rows don't add up to the total.",
)
def breakdown(request: HttpRequest, dimension: str, query: Query[Ranking]) -> dict[str, Any]:
    counts = only_known(request, query).counts()
    table = counts.by(_known(dimension), query.limit, query.offset)
    return {
        **query.page(request, table.size),
        "items": table.rows,
        "rest": table.rest,
        "trends": {row.key: row.trend(counts.measure) for row in table.all_rows},
    }


@router.get("/statistics/by/{down}/{across}", response=Grid, summary="A two-way table")
def grid(request: HttpRequest, down: str, across: str, query: Query[Leading]) -> Grid:
    """Of two dimensions, with up to `limit` leading values of each."""
    if _known(down) == _known(across):
        raise HttpError(422, "A two-way table needs two different dimensions.")
    return only_known(request, query).counts().cross(down, across, query.limit, query.limit)


@router.get("/statistics/series", response=Table, summary="Over time")
def series(request: HttpRequest, query: Query[Stepping]) -> Table:
    """A row for each Istanbul day, week or month, oldest first. Any others are summed in `rest`."""
    return only_known(request, query).counts().series(query.step)


@router.get("/statistics/stories", response=list[Story], summary="Stories that spread")
def stories(request: HttpRequest, query: Query[Leading]) -> list[Story]:
    """The confirmed or flagged stories that most outlets printed."""
    return only_known(request, query).counts().stories(query.limit)


def _known(dimension: str) -> str:
    if dimension not in DIMENSIONS:
        raise HttpError(404, f"There is no such dimension. Use one of {', '.join(DIMENSIONS)}.")
    return dimension
