"""How much a file may hold. An article's own length is `ml.records.MAX_TEXT_LENGTH`."""

from crawler.readers.rows import File
from ml.messages import UserError

MB = 1024 * 1024

MAX_FILE_BYTES = 4096 * MB
MAX_MARKUP_BYTES = 64 * MB
"""OCR's XML, a Word file's XML or a web page with its pictures, which are parsed in memory."""

MAX_TEXT_BYTES = 10 * MB
"""A plain text, or the HTML of a web page."""

MAX_UNPACKED_BYTES = 8192 * MB
MAX_MEMBERS = 100_000
MAX_NESTING = 3
"""All three count a zip together with the zips inside it."""

MAX_RATIO = 200
"""How many times its own size a zip may unpack to, once that passes `MAX_MARKUP_BYTES`."""

MAX_PAGES = 2_000
MAX_PIXELS = 150_000_000
"""A broadsheet page at 600 dpi has about 130 million."""

MAX_OCR_SECONDS = 300


def check_size(file: File, limit: int = MAX_FILE_BYTES) -> None:
    if file.path.stat().st_size > limit:
        raise too_large(file.name, limit)


def too_large(name: str, limit: int) -> UserError:
    return UserError(
        "%(name)s is larger than the %(limit)s MB that a file of its kind may be. Split it.",
        name=name,
        limit=limit // MB,
    )


def check_pages(file: File, pages: int) -> None:
    if pages > MAX_PAGES:
        raise UserError(
            "%(name)s has more than %(limit)s pages. Split it.", name=file.name, limit=MAX_PAGES
        )
