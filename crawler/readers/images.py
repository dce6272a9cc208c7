"""Scans and photographs of pages: an article for each, read by Tesseract."""

from contextlib import suppress

from PIL.Image import Image

from crawler import scans
from crawler.readers import limits
from crawler.readers.articles import row
from crawler.readers.rows import Fault, File, Found, Options, Place, Rows
from crawler.readers.tesseract import NoTesseractError, recognize
from ml.messages import UserError, gettext_noop

SUFFIXES = (".bmp", ".gif", ".jp2", ".jpeg", ".jpg", ".jfif", ".png", ".tif", ".tiff", ".webp")


def read(file: File, options: Options) -> Rows:
    with scans.opened(file.path, file.name) as image:
        # The further frames of other formats are previews and animations.
        count = getattr(image, "n_frames", 1) if image.format == "TIFF" else 1
    limits.check_pages(file, count)
    for frame in range(count):
        options.progress(gettext_noop("Reading pages"), frame, count)
        place = Place(file.name, page=frame + 1 if count > 1 else None)
        try:
            page = _frame(file, frame)
        except UserError as error:
            yield Fault(place, error)
        else:
            yield recognized(place, page)


def recognized(place: Place, page: Image) -> Found | Fault:
    try:
        reading = recognize(page)
        return row(place, text=reading.text, scan=scans.for_desk(reading.page))
    except NoTesseractError:
        raise
    except UserError as error:
        return Fault(place, error)


def scan(file: File, frame: int = 0) -> bytes | None:
    """The image of a page whose text is known, and is worth having even if the image is broken."""
    with suppress(UserError):
        return scans.for_desk(_frame(file, frame))
    return None


def _frame(file: File, frame: int) -> Image:
    with scans.opened(file.path, file.name, frame) as image:
        return scans.upright(image)
