"""Bytes to text, in the encodings that Turkish files come in."""

import json
from operator import attrgetter

from charset_normalizer import from_bytes

from ml.messages import UserError

_MOST_NOISE = 0.01


def encoding_of(sample: bytes) -> str:
    """UTF-8 with half a letter in it matches none, and is UTF-8 still."""
    if (marked := json.detect_encoding(sample)) != "utf-8":
        return marked
    # The default threshold refuses one real text in a thousand, and a higher one garbles more.
    matches = from_bytes(sample, cp_isolation=["utf_8", "cp1254"], threshold=0.3)
    # A few words of UTF-8 can pass for Windows-1254 too, but hardly the other way round.
    best = max(matches, key=attrgetter("multi_byte_usage"), default=None)
    return best.encoding if best else "utf-8"


def decode(content: bytes, name: str) -> str:
    """The text, without its byte-order mark. `name` is for the message."""
    text = content.decode(encoding_of(content), "replace")
    if text.strip("\0").count("\0") + text.count("\ufffd") > _MOST_NOISE * len(text):
        raise UserError(
            "%(name)s is not text in UTF-8, UTF-16 or Windows-1254. Save it as UTF-8.", name=name
        )
    return text
