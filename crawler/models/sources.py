"""Clipping archives that are crawled."""

from contextlib import suppress
from datetime import date
from string import Formatter

from django.core.exceptions import ValidationError
from django.core.validators import MaxValueValidator, MinValueValidator, URLValidator
from django.db import models
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrPromise
from parsel import Selector


def validate_list_address(address: str) -> None:
    addresses: set[str] = set()
    with suppress(AttributeError, LookupError, TypeError, ValueError):
        if {name for _text, name, *_format in Formatter().parse(address)} <= {"date", None}:
            addresses = {address.format(date=date(2020, 1, day)) for day in (1, 2)}
    if len(addresses) != 2:
        raise ValidationError(_("Put {date} in the address where the day belongs."))
    URLValidator(schemes=["http", "https"])(addresses.pop())


def validate_selector(selector: str) -> None:
    try:
        Selector(text="<p></p>").css(selector)
    except Exception as error:  # cssselect and lxml share no base class
        raise ValidationError(_("This is not a CSS selector.")) from error


def _selector(label: StrPromise, *, blank: bool = True) -> "models.CharField[str, str]":
    return models.CharField(label, max_length=200, blank=blank, validators=[validate_selector])


class Source(models.Model):
    """A press-clipping archive: a list for each day, and a page for each clipping."""

    name = models.CharField(_("name"), max_length=100, unique=True)
    list_address = models.CharField(
        _("address of a day's list"),
        max_length=500,
        validators=[validate_list_address],
        # xgettext: no-python-format
        help_text=_("Write {date} for 2025-02-03, or {date:%d.%m.%Y} for 03.02.2025."),
    )
    first_day = models.DateField(
        _("first day to collect"), validators=[MinValueValidator(date(1900, 1, 1))]
    )
    enabled = models.BooleanField(_("crawl on schedule"), default=True)
    interval = models.PositiveIntegerField(
        _("minutes between crawls"),
        default=60,
        validators=[MinValueValidator(1), MaxValueValidator(60 * 24 * 31)],
    )
    delay = models.FloatField(
        _("seconds between requests"),
        default=1,
        validators=[MinValueValidator(0), MaxValueValidator(60)],
    )

    clipping_links = _selector(_("links to clippings, on a list"), blank=False)
    next_link = _selector(_("link to the list's next page"))
    text_selector = _selector(_("OCR text"), blank=False)
    title_selector = _selector(_("title"))
    outlet_selector = _selector(_("outlet"))
    scope_selector = _selector(_("national or local"))
    date_selector = _selector(_("date"))
    page_selector = _selector(_("page number"))
    author_selector = _selector(_("author"))
    type_selector = _selector(_("article type"))
    scan_selector = _selector(_("scan: an image or a link to one"))

    complete_through = models.DateField(null=True, editable=False)

    class Meta:
        ordering = ["name"]

    def __str__(self) -> str:
        return self.name


class Fetch(models.Model):
    """A clipping that is stored, and so is not fetched again."""

    source = models.ForeignKey(Source, models.CASCADE, related_name="fetches", db_index=False)
    url = models.TextField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["source", "url"], name="fetched_once")]

    def __str__(self) -> str:
        return self.url
