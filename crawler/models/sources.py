"""Where articles come from by themselves: clipping archives, news sites and watched folders."""

from datetime import date

from django.core.exceptions import ValidationError
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrPromise
from parsel import Selector

from crawler.credentials import Credentials
from crawler.web_addresses import validate_address, validate_addresses, validate_list_address

EARLIEST_DAY = date(1900, 1, 1)


def validate_selector(selector: str) -> None:
    try:
        Selector(text="<p></p>").css(selector)
    except Exception as error:  # cssselect and lxml share no base class
        raise ValidationError(_("This is not a CSS selector.")) from error


def _selector(label: StrPromise) -> "models.CharField[str, str]":
    return models.CharField(label, max_length=200, blank=True, validators=[validate_selector])


class Source(models.Model):
    """Each kind fills in its own fields, and its form says which of them are needed."""

    class Kind(models.TextChoices):
        ARCHIVE = "archive", _("Clipping archive")
        SITE = "site", _("News site")
        FOLDER = "folder", _("Watched folder")

    kind = models.CharField(max_length=10, choices=Kind, default=Kind.ARCHIVE)
    name = models.CharField(_("name"), max_length=100, unique=True)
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
    quiet_days = models.PositiveSmallIntegerField(
        _("days without a new article before a warning"),
        default=3,
        validators=[MinValueValidator(1), MaxValueValidator(365)],
    )

    # A clipping archive: a list for each day and keyword, and a page for each clipping.
    list_address = models.CharField(
        _("address of a day's list"),
        max_length=500,
        blank=True,
        validators=[validate_list_address],
        help_text=_(
            # xgettext: no-python-format
            "Write {date} for 2025-02-03, or {date:%d.%m.%Y} for 03.02.2025. "
            "In the address of a search, write {keyword} for the word."
        ),
    )
    keywords = models.TextField(_("keywords to search for"), blank=True, help_text=_("One a line."))
    first_day = models.DateField(
        _("first day to collect"),
        null=True,
        blank=True,
        validators=[MinValueValidator(EARLIEST_DAY)],
    )
    login_address = models.CharField(
        _("address of the login page"), max_length=500, blank=True, validators=[validate_address]
    )
    sealed_login = models.TextField(blank=True, editable=False)
    clipping_links = _selector(_("links to clippings, on a list"))
    next_link = _selector(_("link to the list's next page"))
    text_selector = _selector(_("OCR text"))
    title_selector = _selector(_("title"))
    outlet_selector = _selector(_("outlet"))
    scope_selector = _selector(_("national or local"))
    date_selector = _selector(_("date"))
    page_selector = _selector(_("page number"))
    author_selector = _selector(_("author"))
    type_selector = _selector(_("article type"))
    scan_selector = _selector(_("scan: an image or a link to one"))

    # A news site.
    news_feeds = models.TextField(
        _("feeds and sitemaps"),
        blank=True,
        validators=[validate_addresses],
        help_text=_(
            "Addresses of RSS or Atom feeds, news sitemaps or sitemap indexes, one a line."
        ),
    )
    column_feeds = models.TextField(
        _("columnists' feeds"),
        blank=True,
        validators=[validate_addresses],
        help_text=_("General feeds often leave the columns out."),
    )

    # A watched folder.
    folder = models.CharField(_("folder"), max_length=500, blank=True)

    # What the crawls note.
    saved_at = models.DateTimeField(auto_now=True)
    listed_at = models.DateTimeField(null=True, editable=False)
    proven_list = models.TextField(blank=True, editable=False, help_text="It had clippings.")
    paused_until = models.DateTimeField(null=True, editable=False, help_text="By Retry-After.")

    class Meta:
        ordering = ["name"]

    def __str__(self) -> str:
        return self.name

    @property
    def credentials(self) -> Credentials | None:
        return Credentials.unsealed(self.sealed_login) if self.login_address else None

    @property
    def search_words(self) -> list[str]:
        return list(dict.fromkeys(filter(None, map(str.strip, self.keywords.splitlines()))))

    @property
    def feed_addresses(self) -> list[str]:
        """Columnists first, so that a column which a general feed has too counts as one."""
        return list(dict.fromkeys([*self.column_feeds.split(), *self.news_feeds.split()]))


class Fetch(models.Model):
    """A page that is stored, and so is not fetched again."""

    source = models.ForeignKey(Source, models.CASCADE, related_name="fetches", db_index=False)
    url = models.TextField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["source", "url"], name="fetched_once")]

    def __str__(self) -> str:
        return self.url
