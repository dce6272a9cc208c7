"""Bytes to text, in the encodings that Turkish files come in."""

import json

from ml.messages import UserError

_MOST_NOISE = 0.01


def encoding_of(sample: bytes) -> str:
    """UTF-16 shows in the first bytes, and Windows-1254 is hardly ever well-formed UTF-8.

    Programs that cut a text by bytes leave half a letter, for which detectors rule UTF-8 out.
    """
    if (marked := json.detect_encoding(sample)) != "utf-8":
        return marked
    whole = sample.decode("utf-8", "ignore")
    letters = len(whole) - len(whole.encode("ascii", "ignore"))
    return "utf-8" if letters >= len(sample) - len(whole.encode()) else "cp1254"


def decode(content: bytes, name: str) -> str:
    """The text, without its byte-order mark. `name` is for the message."""
    encoding = encoding_of(content)
    text = content.decode(encoding, "replace")
    noise = text.strip("\0").count("\0") + (encoding == "cp1254") * text.count("\ufffd")
    if noise > _MOST_NOISE * len(text):
        raise UserError(
            "%(name)s is not text in UTF-8, UTF-16 or Windows-1254. Save it as UTF-8.", name=name
        )
    return text
