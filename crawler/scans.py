"""Images of the printed page."""

import hashlib
import io
import struct
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import cast

from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from PIL import Image, ImageOps

from crawler.models import Scan
from crawler.readers import limits
from ml.messages import UserError

_SHOWN_BY_BROWSERS = ("PNG", "JPEG", "GIF", "WEBP")
_FORMATS = (*_SHOWN_BY_BROWSERS, "TIFF", "JPEG2000", "BMP")
_BROKEN = (OSError, EOFError, SyntaxError, ValueError, TypeError, LookupError, struct.error)
_DESK_PIXELS = 16_000_000
"""Enough to read the small print of a broadsheet."""


def as_scan(content: bytes) -> bytes:
    """An image that any browser shows, or a ValueError."""
    try:
        with opened(io.BytesIO(content), "scan") as image:
            if image.format not in _SHOWN_BY_BROWSERS:
                return for_desk(upright(image))
            image.verify()
            return content
    except UserError as error:
        raise ValueError("the scan is not a PNG, JPEG, GIF, WebP or TIFF image") from error


@contextmanager
def opened(source: Path | io.BytesIO, name: str, frame: int = 0) -> Iterator[Image.Image]:
    """Pillow decodes late, so what goes wrong inside the block is a UserError too."""
    try:
        # Pillow warns of odd tags, and of sizes that are within our own limit.
        with (
            warnings.catch_warnings(action="ignore"),
            Image.open(source, formats=_FORMATS) as image,
        ):
            image.seek(frame)
            if image.width * image.height > limits.MAX_PIXELS:
                raise too_many_pixels(name)
            yield image
    except Image.DecompressionBombError:
        raise too_many_pixels(name) from None
    except _BROKEN:
        raise UserError(
            "%(name)s is not a whole PNG, JPEG, TIFF or other image. Save it again.", name=name
        ) from None


def too_many_pixels(name: str) -> UserError:
    return UserError(
        "%(name)s has more than %(limit)s million pixels. Scan it at 300 dpi.",
        name=name,
        limit=limits.MAX_PIXELS // 1_000_000,
    )


def upright(page: Image.Image) -> Image.Image:
    """The page as a viewer shows it: turned, on white, in 1 or 8 bits a channel."""
    ImageOps.exif_transpose(page, in_place=True)
    if page.mode.startswith("I"):
        levels = page.convert("I")  # a scanner may fill only 10 or 12 of the 16 bits
        step = max(cast(int, levels.getextrema()[1]), 1) / 255
        return levels.point(lambda level: level / step).convert("L")
    if page.has_transparency_data:
        page = Image.alpha_composite(Image.new("RGBA", page.size, "white"), page.convert("RGBA"))
    return page if page.mode in ("1", "L", "RGB") else page.convert("RGB")


def for_desk(page: Image.Image) -> bytes:
    """PNG for pure black and white, which it packs well. Else JPEG, shrunk if it is huge."""
    content = io.BytesIO()
    if page.getcolors(2):
        page.save(content, "PNG")
    else:
        scale = min((_DESK_PIXELS / (page.width * page.height)) ** 0.5, 30_000 / max(page.size))
        shown = ImageOps.scale(page, scale, Image.Resampling.BOX) if scale < 1 else page
        shown.save(content, "JPEG", quality=70)
    return content.getvalue()


def store_scan(content: bytes) -> Scan:
    """Keep what `as_scan` gave. Clippings from one page share its image."""
    with Image.open(io.BytesIO(content)) as image:
        suffix, content_type = str(image.format).lower(), str(image.get_format_mimetype())
    digest = hashlib.sha256(content).hexdigest()
    name = f"scans/{digest[:2]}/{digest}.{suffix}"
    if scan := Scan.objects.filter(file=name).first():
        return scan
    default_storage.save(name, ContentFile(content))
    return Scan.objects.create(file=name, content_type=content_type)
