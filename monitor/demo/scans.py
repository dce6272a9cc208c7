"""A picture of an article in print, to stand for its scan."""

import io
import textwrap
from functools import cache

from django.contrib.staticfiles import finders
from PIL import Image, ImageDraw, ImageFont

from monitor.demo.samples import Sample

WIDTH, MARGIN = 680, 30
PAPER, INK = 238, 30


@cache
def _font(size: int) -> ImageFont.FreeTypeFont:
    file = finders.find("fonts/serif-regular.woff2")
    assert isinstance(file, str)
    return ImageFont.truetype(file, size, layout_engine=ImageFont.Layout.BASIC)


@cache
def _letter(letter: str, size: int) -> tuple[Image.Image, float]:
    """Drawn once and then stamped, which is many times quicker than drawing each line."""
    stamp = Image.new("L", (2 * size, 2 * size))
    ImageDraw.Draw(stamp).text((0, 0), letter, fill=255, font=_font(size))
    return stamp, _font(size).getlength(letter)


def draw_scan(sample: Sample) -> bytes:
    lines = [(f"{sample.outlet}, s. {sample.page}", 13)]
    lines += [(line, 28) for line in textwrap.wrap(sample.title, 38)]
    for paragraph in ["", *sample.text.splitlines()]:
        lines += [(line, 15) for line in textwrap.wrap(paragraph, 78) or [""]]
    image = Image.new("L", (WIDTH, 2 * MARGIN + sum(size * 3 // 2 for _, size in lines)), PAPER)
    y = MARGIN
    for line, size in lines:
        x: float = MARGIN
        for letter in line:
            stamp, advance = _letter(letter, size)
            image.paste(INK, (round(x), y), stamp)
            x += advance
        y += size * 3 // 2
    file = io.BytesIO()
    image.save(file, "PNG", compress_level=1)
    return file.getvalue()
