"""From a row's fields to a record, or to a reason that the site can translate."""

from collections.abc import Mapping
from contextlib import suppress

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from crawler.dates import parse_date
from crawler.readers.rows import Fault, Found, Place
from crawler.records import Incoming
from ml.messages import UserError, gettext_noop

_EXPECTED = {
    "date": gettext_noop("%(value)s is no date of a paper; write it as 2025-02-03 or 03.02.2025"),
    "scope": gettext_noop("%(value)s is no scope; use national, regional or local"),
    "split": gettext_noop("%(value)s is no split; use train, dev or test"),
}


class Remark(UserError):  # noqa: N818
    """Something that the user should know, though no row was lost by it."""


def checked(
    place: Place, fields: Mapping[str, object], shape: type[Incoming] = Incoming
) -> Found | Fault:
    try:
        return Found(place, shape.model_validate(fields))
    except ValidationError as error:
        return Fault(place, _reason(error.errors()[0]))


def quoted(value: object) -> str:
    return repr(value[:40]) if isinstance(value, str) else repr(value)[:40]


def _reason(fault: ErrorDetails) -> UserError:
    if isinstance(cause := fault.get("ctx", {}).get("error"), UserError):
        return cause
    key, value = "".join(map(str, fault["loc"][:1])), quoted(fault["input"])
    if key == "date":
        with suppress(ValueError):
            parse_date(str(fault["input"]), day_first=True)
            return UserError(
                "%(value)s may have the day or the month first; write it as YYYY-MM-DD, "
                "or say which in the choice of columns",
                value=value,
            )
    if key in _EXPECTED:
        return UserError(_EXPECTED[key], value=value)
    if fault["type"].endswith("too_long"):
        return UserError('"%(key)s" is too long; shorten it', key=key)
    return UserError('"%(key)s" can\'t be %(value)s; mend it or leave it out', key=key, value=value)
