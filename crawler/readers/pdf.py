"""PDFs: an article for each page, from its text layer or else by Tesseract."""

import math
import re
from contextlib import closing

import pypdfium2 as pdfium
from PIL.Image import Image

from crawler import scans
from crawler.readers import images, limits
from crawler.readers.articles import row
from crawler.readers.rows import Fault, File, Found, Options, Place, Rows
from crawler.readers.tesseract import NoTesseractError
from crawler.readers.typeset import flow_lines
from ml.messages import UserError, gettext_noop

_DESK_DPI, _OCR_DPI = 130, 300
_MOST_PIXELS = 40_000_000
"""Some scanners make each pixel a point, and so a page the size of a wall."""

_STAMP_LENGTH = 400
"""A clipping vendor prints the outlet and the date as text, above the article's image."""

_PICTURE_SHARE = 0.1
_BROKEN_WORD = re.compile("[\x02\ufffe](?:\r\n)?")
_MISMAPPED = re.compile(r"[\x00-\x08\x0e-\x1f\ue000-\uf8ff\ufffd]|(?<=[a-zçöü])[›¤ýþð](?=[a-zçöü])")
_MISMAPPED_SHARE = 0.01
"""Old Turkish fonts put ı, ğ and ş in other letters' places, and others map to nothing."""


def read(file: File, options: Options) -> Rows:
    with closing(_open(file)) as document:
        count = len(document)
        limits.check_pages(file, count)
        for index in range(count):
            options.progress(gettext_noop("Reading pages"), index, count)
            place = Place(file.name, page=index + 1 if count > 1 else None)
            try:
                with closing(document[index]) as page:
                    found = _page(page, place)
            except NoTesseractError as error:
                found = Fault(place, error)  # the next page may have a text layer
            except pdfium.PdfiumError:
                found = Fault(place, _damaged(file))
            yield found


def _open(file: File) -> pdfium.PdfDocument:
    try:
        return pdfium.PdfDocument(file.path)
    except pdfium.PdfiumError as error:
        if error.err_code == pdfium.raw.FPDF_ERR_PASSWORD:
            raise UserError(
                "%(name)s is locked with a password. Save a copy without one.", name=file.name
            ) from None
        raise _damaged(file) from None


def _page(page: pdfium.PdfPage, place: Place) -> Found | Fault:
    with closing(page.get_textpage()) as layer:
        text = _BROKEN_WORD.sub("-\n", layer.get_text_range()).strip()
    area = max(math.prod(page.get_size()), 1)
    pictures = list(page.get_objects([pdfium.raw.FPDF_PAGEOBJ_IMAGE]))
    if any(math.prod(picture.get_px_size()) > limits.MAX_PIXELS for picture in pictures):
        return Fault(place, scans.too_many_pixels(place.file))
    bounds = (picture.get_bounds() for picture in pictures)
    pictured = sum((right - left) * (top - bottom) for left, bottom, right, top in bounds)
    is_scan = len(text) < _STAMP_LENGTH and pictured > _PICTURE_SHARE * area
    if not text or len(_MISMAPPED.findall(text)) > _MISMAPPED_SHARE * len(text):
        return images.recognized(place, _render(page, _OCR_DPI, area))
    if is_scan:
        found = images.recognized(place, _render(page, _OCR_DPI, area))
        # A short story with a photograph is better read from its layer.
        if isinstance(found, Found) and len(found.record.text) > 2 * len(text):
            return found
    return row(place, text=flow_lines(text), scan=scans.for_desk(_render(page, _DESK_DPI, area)))


def _render(page: pdfium.PdfPage, dpi: int, area: float) -> Image:
    scale = min(dpi / 72, math.sqrt(_MOST_PIXELS / area), 30_000 / max(*page.get_size(), 1))
    image: Image = page.render(scale=scale).to_pil()
    return image


def _damaged(file: File) -> UserError:
    return UserError("%(name)s is not a whole PDF. Save or download it again.", name=file.name)
