"""Make an article of what a document holds, or say why it is none."""

from crawler.readers.rows import Fault, Found, Place
from crawler.readers.validation import checked
from crawler.records import Scanned
from ml.messages import UserError


def row(place: Place, **fields: object) -> Found | Fault:
    """The article at a place. One that is on a page of its own gets that page's number."""
    if not str(fields["text"]).strip():
        return Fault(place, UserError("No text was found in it."))
    return checked(place, {"page": place.page, **fields}, Scanned)
