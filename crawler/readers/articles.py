"""Make an article of what a document holds, or say why it is none."""

from pydantic import ValidationError

from crawler.readers.rows import Fault, Found, Place
from crawler.records import Scanned
from ml.messages import UserError
from ml.records import explain


def article(**fields: object) -> Scanned:
    if not str(fields["text"]).strip():
        raise UserError("No text was found in it.")
    try:
        return Scanned.model_validate(fields)
    except ValidationError as error:
        raise UserError("It is no valid article: %(cause)s.", cause=explain(error)) from None


def row(place: Place, **fields: object) -> Found | Fault:
    """The article at a place. One that is on a page of its own gets that page's number."""
    try:
        return Found(place, article(**{"page": place.page, **fields}))
    except UserError as error:
        return Fault(place, error)
