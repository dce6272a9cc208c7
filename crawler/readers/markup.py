"""Parse XML and HTML without ever following an entity, a DTD or an address."""

import re
from typing import Any, TypeAlias

from lxml import etree

from crawler.readers import limits
from crawler.readers.rows import File
from ml.messages import UserError

Element: TypeAlias = etree._Element

_HEAD_BYTES = 65_536
_COMMENT = re.compile(rb"<!--.*?(?:-->|\Z)", re.DOTALL)
_ROOT = re.compile(rb"<(?:[\w.-]{1,40}:)?([A-Za-z][\w.-]*)")
_FALSE_START = re.compile(rb"\A(?:\xef\xbb\xbf)?\s*(?:<\?xml[^>]*utf-16[^>]*>)?", re.IGNORECASE)
"""Programs in .NET declare UTF-16 and write UTF-8. In true UTF-16 these bytes would not match."""
_HOCR = re.compile(rb"""class\s*=\s*["']?ocrx?_(?:page|carea|par|line|word)\b""")


def dialect(file: File) -> str:
    """What the file's beginning says that it is: "hocr", or its root's name in lower case."""
    with file.path.open("rb") as stream:
        # Without its NULs, UTF-16 reads as ASCII.
        head = _COMMENT.sub(b"", stream.read(_HEAD_BYTES).replace(b"\0", b""))
    if _HOCR.search(head):
        return "hocr"
    root = _ROOT.search(head)
    return root[1].decode().lower() if root else ""


def parse_xml(file: File) -> Element:
    limits.check_size(file, limits.MAX_MARKUP_BYTES)
    parser = etree.XMLParser(
        resolve_entities=False, load_dtd=False, no_network=True, remove_comments=True
    )
    try:
        root = etree.fromstring(_FALSE_START.sub(b"", file.path.read_bytes(), 1), parser)
    except etree.XMLSyntaxError as error:
        raise UserError(
            "%(name)s is not well-formed XML (%(cause)s). Export it again.",
            name=file.name,
            cause=error.msg,
        ) from None
    dtd: Any = root.getroottree().docinfo.internalDTD
    if dtd is not None and dtd.entities():
        raise UserError(
            "%(name)s declares XML entities, which are never read. Export it without them.",
            name=file.name,
        )
    return root


def parse_html(text: str) -> Element:
    parser = etree.HTMLParser(remove_comments=True, remove_pis=True, encoding="utf-8")
    # An empty page has no root otherwise.
    root = etree.fromstring(f"{text}<p>".encode(), parser)
    if parser.error_log.filter_from_fatals():  # the parser keeps what came before, and no more
        raise UserError("Its HTML is nested too deeply to be read whole. Export it again.")
    return root


def tag(element: Element) -> str:
    """The element's name, whatever its namespace."""
    return str(element.tag).rpartition("}")[2]


def words(element: Element | None) -> str:
    """All the text inside an element, on one line."""
    return "" if element is None else " ".join("".join(map(str, element.itertext())).split())
