"""Images of the printed page."""

import hashlib
import io

from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from PIL import Image

from crawler.models import Scan

_SHOWN_BY_BROWSERS = ("PNG", "JPEG", "GIF", "WEBP")


def as_scan(content: bytes) -> bytes:
    """An image that any browser shows, or a ValueError. TIFF, as scanners write it, becomes PNG."""
    try:
        with Image.open(io.BytesIO(content), formats=(*_SHOWN_BY_BROWSERS, "TIFF")) as image:
            if image.format != "TIFF":
                image.verify()
                return content
            converted = io.BytesIO()
            (image if image.mode in ("1", "L") else image.convert("RGB")).save(converted, "PNG")
            return converted.getvalue()
    except (OSError, SyntaxError, Image.DecompressionBombError) as error:
        raise ValueError("the scan is not a PNG, JPEG, GIF, WebP or TIFF image") from error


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
