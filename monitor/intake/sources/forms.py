"""The form of each kind of source."""

import re
from typing import Any
from urllib.parse import urlsplit

from django import forms
from django.conf import settings
from django.core.validators import MinValueValidator
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from annotation.wording import explained
from crawler.credentials import Credentials
from crawler.inbox import watched_folder
from crawler.models import Keyword, Source, TargetGroup
from crawler.models.sources import EARLIEST_DAY
from crawler.offered import QUIET_DAYS
from crawler.web_addresses import MAX_LENGTH, blanks_in, validate_address
from ml.messages import UserError
from monitor.forms import DayInput

_SCHEDULE = ["enabled", "interval", "delay", "quiet_days"]
_SELECTORS = [
    "clipping_links",
    "next_link",
    *(field.name for field in Source._meta.fields if field.name.endswith("_selector")),
]


class SourceForm(forms.ModelForm[Source]):
    needed: tuple[str, ...] = ()
    """The fields that this kind can't do without."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for name in self.needed:
            self.fields[name].required = True
        if self.instance.id is None:
            self.initial = {**self.initial, **self.suggestions()}

    def suggestions(self) -> dict[str, object]:
        return {}

    @property
    def schedule(self) -> list[forms.BoundField]:
        return [self[name] for name in _SCHEDULE if name in self.fields]


class _UnseenInput(forms.PasswordInput):
    """Shows what is typed, but never gets it back from the server."""

    input_type = "text"


class ArchiveForm(SourceForm):
    needed = ("list_address", "first_day", "clipping_links", "text_selector")

    # A browser must not fill in the admin's own Mercek login, which would go to the vendor.
    username = forms.CharField(
        label=_("Username"), required=False, widget=_UnseenInput({"autocomplete": "off"})
    )
    password = forms.CharField(
        label=_("Password"),
        required=False,
        strip=False,
        widget=forms.PasswordInput({"autocomplete": "new-password"}),
    )

    class Meta:
        model = Source
        fields = ["name", "list_address", "keywords", "first_day", "login_address"]
        fields += [*_SCHEDULE, *_SELECTORS]
        widgets = {"first_day": DayInput, "keywords": forms.Textarea({"rows": 4})}

    def suggestions(self) -> dict[str, object]:
        groups = TargetGroup.objects.filter(queues=True).values_list("spellings", flat=True)
        words = Keyword.objects.filter(queues=True).values_list("text", flat=True)
        # The first spelling of each, without the lexicon's alternatives and marks.
        plain = (re.sub(r"(?s)\n.*|/\S+|[^\w\s-]", "", entry) for entry in (*groups, *words))
        return {"keywords": "\n".join(dict.fromkeys(map(str.strip, plain)))}

    @property
    def selectors(self) -> list[forms.BoundField]:
        return [self[name] for name in _SELECTORS]

    def clean(self) -> None:
        given = self.cleaned_data
        if not {"list_address", "login_address"} <= given.keys():
            return
        if "keyword" not in blanks_in(given["list_address"]):
            given["keywords"] = ""
        elif not given.get("keywords"):
            self.add_error("keywords", gettext("The address is a search, so it needs keywords."))
        if fault := self._login_fault(given["login_address"], given["list_address"]):
            self.add_error("login_address", fault)
        elif not given["login_address"]:
            self.instance.sealed_login = ""
        elif given["password"]:
            self.instance.sealed_login = Credentials(given["username"], given["password"]).sealed()

    def _login_fault(self, address: str, list_address: str) -> str:
        typed = [bool(self.cleaned_data.get(name)) for name in ("username", "password")]
        login = urlsplit(address)
        if not address:
            return gettext("Give the address of the login page too.") if any(typed) else ""
        if login.hostname != urlsplit(list_address).hostname:
            return gettext("The login page must be on the same host as the lists.")
        if login.scheme != "https" and login.hostname not in settings.MERCEK_CRAWL_HOSTS:
            return gettext("Use https, or the password would travel for anyone to read.")
        # Or a stored password could be read by sending it to a server of one's own.
        is_kept = login[:2] == urlsplit(self.instance.login_address)[:2] and not any(typed)
        return "" if is_kept or all(typed) else gettext("Enter the username and the password.")


class SiteForm(SourceForm):
    class Meta:
        model = Source
        fields = ["name", "news_feeds", "column_feeds", *_SCHEDULE]
        help_texts = {"name": _("Its articles count for the outlet of this name.")}
        widgets = {
            "news_feeds": forms.Textarea({"rows": 4}),
            "column_feeds": forms.Textarea({"rows": 2}),
        }

    def suggestions(self) -> dict[str, object]:
        return {"quiet_days": QUIET_DAYS}

    def clean(self) -> None:
        if self.cleaned_data.get("news_feeds") == self.cleaned_data.get("column_feeds") == "":
            self.add_error("news_feeds", gettext("Give at least one address."))


class FolderForm(SourceForm):
    needed = ("folder",)

    class Meta:
        model = Source
        fields = ["name", "folder", "enabled", "interval", "quiet_days"]

    def suggestions(self) -> dict[str, object]:
        return {"interval": 15, "quiet_days": 7}

    def clean_folder(self) -> str:
        try:
            folder = watched_folder(self.cleaned_data["folder"])
            folder.mkdir(parents=True, exist_ok=True)
        except UserError as error:
            raise forms.ValidationError(explained(error)) from None
        except OSError as error:
            words = gettext("The folder can't be made (%(cause)s).") % {"cause": error.strerror}
            raise forms.ValidationError(words) from None
        return folder.relative_to(settings.MERCEK_INBOX).as_posix()


FORMS: dict[str, type[SourceForm]] = {
    Source.Kind.ARCHIVE: ArchiveForm,
    Source.Kind.SITE: SiteForm,
    Source.Kind.FOLDER: FolderForm,
}


class BackfillForm(forms.Form):
    first = forms.DateField(
        label=_("First day"), widget=DayInput, validators=[MinValueValidator(EARLIEST_DAY)]
    )
    last = forms.DateField(label=_("Last day"), widget=DayInput)

    def clean(self) -> None:
        days = self.cleaned_data
        if not self.errors and not days["first"] <= days["last"] <= timezone.localdate():
            self.add_error("last", gettext("Choose a day from the first day up to today."))


class AddressForm(forms.Form):
    url = forms.URLField(
        label=_("Address of the article"), max_length=MAX_LENGTH, assume_scheme="https"
    )

    def clean_url(self) -> str:
        validate_address(self.cleaned_data["url"])
        return str(self.cleaned_data["url"])
