"""How the figures came about: what was covered, and how far the coders agreed."""

from collections.abc import Iterator

from django.utils.formats import number_format
from django.utils.translation import gettext as _

from annotation.agreement import Agreement, Scope, agreement
from annotation.models import Category
from monitor.dashboards import wording
from monitor.dashboards.counts import Counts
from monitor.dashboards.figures import Totals
from monitor.dashboards.selection import Selection
from monitor.dashboards.series import days_with_data
from monitor.reports.document import Block, Cell, Heading, Paragraph, Table
from monitor.reports.tables import heads


def method(counts: Counts, totals: Totals) -> Iterator[Block]:
    yield Heading(text=_("Method"))
    for text in (
        _(
            "Articles count under their day of publication, Istanbul time. One is read once it "
            "is decided to be hateful or not, and confirmed if it is hateful. Whatever a coder "
            "finds hateful or doubtful is decided by an analyst; imported decisions count as "
            "they came. A finding is one category of hate speech against one group, and an "
            "article may hold several. The same story in two outlets is two articles."
        ),
        _(
            "The likeliest articles are read first, so the share of read is no estimate for the "
            "press as a whole. Estimated prevalence comes from a random share alone, and speaks "
            "of the readable articles that came in without a verdict. Those of them that an "
            "analyst decided out of turn weigh less until the rest are read."
        ),
        _(
            "A rise or fall is claimed only where the 95 per cent interval for the difference "
            "between two shares leaves out zero. Intervals are widened for copies of one story. "
            "Each row is tested alone, so among many that did not change, up to about one in "
            "twenty is marked by chance. A change in what gets read can move a share too."
        ),
    ):
        yield Paragraph(text=text)
    yield _coverage(counts, totals)
    yield from _agreement(counts)
    if meanings := [f"{c}: {c.meaning}" for c in Category.objects.all() if c.meaning]:
        yield Heading(text=_("Categories"))
        yield from (Paragraph(text=meaning) for meaning in meanings)


def _coverage(counts: Counts, totals: Totals) -> Table:
    row, period = totals.row, counts.selection.period
    assert period
    covered = days_with_data(counts.sieve, counts.selection)
    outlets = sum(bool(outlet.collected) for outlet in counts.by("outlet").rows)
    read = wording.percent(row.read / row.collected) if row.collected else wording.NO_DATA
    number = wording.number
    return _listing(
        "coverage",
        _("Coverage"),
        _("Days without data are gaps. They are not counted as days without hate speech."),
        days=(_("Days with data"), f"{number(covered)} / {number(period.days)}"),
        outlets=(_("Outlets with collected articles"), number(outlets)),
        read=(_("Articles read, as a share of those collected"), read),
        drawn=(_("Articles drawn at random"), number(totals.prevalence.drawn)),
        drawn_read=(_("Articles drawn at random and read"), number(totals.prevalence.read)),
        undated=(_("Undated articles, which no period counts"), number(totals.undated.collected)),
    )


def _agreement(counts: Counts) -> Iterator[Block]:
    """Over all of the period's articles: under a filter there would be too few."""
    period = Selection(since=counts.selection.since, until=counts.selection.until)
    articles = set(counts.sieve.ids(period).tolist())
    result = agreement(pair for pair in Scope().pairs() if pair.article in articles)
    if not result.table.n:
        text = _("No article of this period was judged by two coders, so there is no kappa for it.")
        yield Paragraph(text=text)
        return
    notes = [
        _(
            "Base: all articles of this period that two coders judged, each alone, as hateful "
            "or not, whatever the report's filters. Brackets hold 95 per cent intervals."
        )
    ]
    if result.table.is_rough:
        notes.append(_("Few of them were found hateful, so these figures are rough."))
    yield _listing(
        "agreement",
        _("Agreement between coders"),
        " ".join(notes),
        n=(_("Articles judged by two coders"), wording.number(result.table.n)),
        **_coefficients(result),
    )


def _coefficients(result: Agreement) -> dict[str, tuple[str, str]]:
    shown = {}
    for key, (coefficient, estimate, _why) in result.figures.items():
        text = _("Undefined")
        if estimate:
            parts = (estimate.value, estimate.low, estimate.high)
            value, low, high = (number_format(f"{part:.2f}").replace("-", "−") for part in parts)
            text = f"{value} ({low}; {high})"
        shown[key] = str(coefficient.name), text
    return shown


def _listing(key: str, caption: str, note: str, **rows: tuple[str, str]) -> Table:
    return Table(
        key=key,
        caption=caption,
        columns=heads(measure=_("Measure"), value=_("Value")),
        rows=[
            [Cell(text=label, key=name), Cell(text=text)] for name, (label, text) in rows.items()
        ],
        note=note,
    )
