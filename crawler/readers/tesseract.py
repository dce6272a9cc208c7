"""Read a page's image with Tesseract."""

import io
import os
import re
import subprocess
from statistics import fmean
from typing import NamedTuple

from PIL.Image import Image

from crawler.readers import hocr, limits
from crawler.readers.typeset import flow
from ml.messages import UserError

_SURE = 60
"""Of 100. A clean page gets about 90, and one that is upside down about 30."""
_WORD = re.compile(r"bbox (\d+) (\d+) (\d+) (\d+); x_wconf (\d+)")
_TURN = re.compile(rb"Rotate: (90|180|270)")


class NoTesseractError(UserError):
    """No other page will fare better."""


class Reading(NamedTuple):
    text: str
    page: Image
    confidence: float


def recognize(page: Image) -> Reading:
    """Finding the way up takes longer than reading a clipping, so only a poor reading asks for it.

    Without its `osd` data, or on a page with few letters, Tesseract names no turn.
    """
    first = _read(page)
    if first.confidence < _SURE and (turn := _TURN.search(_run(page, "--psm", "0").stdout)):
        turned = _read(page.rotate(-int(turn[1]), expand=True))
        return turned if turned.confidence > first.confidence else first
    return first


def _read(page: Image) -> Reading:
    run = _run(page, "-l", "tur", "-c", "tessedit_create_hocr=1")
    if b"Failed loading language" in run.stderr:
        raise _not_installed()
    if run.returncode:
        raise UserError(
            "Tesseract could not read this page (%(cause)s). Scan it again at 300 dpi.",
            cause=run.stderr.decode(errors="replace")[-200:],
        )
    markup = run.stdout.decode(errors="replace")
    text = flow(block for found in hocr.pages(markup) for block in found.blocks)
    return Reading(text, page, _confidence(markup))


def _confidence(markup: str) -> float:
    """Tesseract reads words that run downwards too, but their page is sideways all the same."""
    words = (map(int, word) for word in _WORD.findall(markup))
    scores = [sure * (right - left > bottom - top) for left, top, right, bottom, sure in words]
    return fmean(scores or [0])


def _run(image: Image, *options: str) -> subprocess.CompletedProcess[bytes]:
    page = io.BytesIO()
    (image if image.mode == "1" else image.convert("L")).save(page, "PPM")
    try:
        return subprocess.run(
            ["tesseract", "stdin", "stdout", *options],  # noqa: S607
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


def _not_installed() -> UserError:
    return NoTesseractError(
        "Scans are read by Tesseract with its Turkish data, which this computer lacks. Install it "
        "with “apt install tesseract-ocr-tur” (macOS: “brew install tesseract-lang”), "
        "and import the file again."
    )
