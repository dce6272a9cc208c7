"""Read a page's image with Tesseract."""

import io
import os
import subprocess

from PIL.Image import Image

from crawler.readers import hocr, limits
from crawler.readers.typeset import flow
from ml.messages import UserError


class NoTesseractError(UserError):
    """No other page will fare better."""


def recognize(image: Image) -> str:
    page = io.BytesIO()
    (image if image.mode == "1" else image.convert("L")).save(page, "PPM")
    try:
        run = subprocess.run(
            ["tesseract", "stdin", "stdout", "-l", "tur", "-c", "tessedit_create_hocr=1"],  # noqa: S607
            input=page.getvalue(),
            capture_output=True,
            timeout=limits.MAX_OCR_SECONDS,
            # Its threads spin against each other on a small server.
            env={**os.environ, "OMP_THREAD_LIMIT": "1"},
        )
    except FileNotFoundError:
        raise _not_installed() from None
    except subprocess.TimeoutExpired:
        raise UserError(
            "Tesseract did not finish this page in %(limit)s seconds. Scan it again at 300 dpi.",
            limit=limits.MAX_OCR_SECONDS,
        ) from None
    if b"Failed loading language" in run.stderr:
        raise _not_installed()
    if run.returncode:
        raise UserError(
            "Tesseract could not read this page (%(cause)s). Scan it again at 300 dpi.",
            cause=run.stderr.decode(errors="replace")[-200:],
        )
    pages = hocr.pages(run.stdout.decode(errors="replace"))
    return flow(block for page in pages for block in page.blocks)


def _not_installed() -> UserError:
    return NoTesseractError(
        "Scans are read by Tesseract with its Turkish data, which this computer lacks. Install it "
        "with “apt install tesseract-ocr-tur” (macOS: “brew install tesseract-lang”), "
        "and import the file again."
    )
