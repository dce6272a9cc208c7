"""Bytes to text, in the encodings that Turkish files come in."""

from charset_normalizer import from_bytes

from ml.messages import UserError

_ENCODINGS = ["utf_8", "utf_16", "cp1254"]


def decode(content: bytes, name: str) -> str:
    """The text, without its byte-order mark. `name` is for the message."""
    # Some sites cut their teasers by bytes, and leave half a letter in what is otherwise UTF-8.
    text = content.decode("utf-8-sig", "replace")
    if len(content) - len(text) > 10 * text.count("\ufffd"):
        return text
    # OCR noise looks like a wrong encoding, so no reading is given up for its mess.
    match = from_bytes(content, cp_isolation=_ENCODINGS, threshold=10).best()
    if match is None:
        raise UserError(
            "%(name)s is not text in UTF-8, UTF-16 or Windows-1254. Save it as UTF-8.", name=name
        )
    return str(match)
