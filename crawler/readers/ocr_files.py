"""ALTO, hOCR and PAGE files: an article for each page, with the image that lies beside it."""

import re
from collections.abc import Iterable
from pathlib import Path, PureWindowsPath

from crawler.readers import hocr, images, limits, page_xml
from crawler.readers.alto import Alto
from crawler.readers.articles import row
from crawler.readers.decoding import decode
from crawler.readers.markup import dialect, parse_xml
from crawler.readers.rows import File, Place, Rows
from crawler.readers.typeset import Page, flow

DIALECTS = ("alto", "hocr", "pcgts")

_FORMAT_NAME = re.compile(r"[._-](alto|hocr|ocr|page|jpe?g|png|tiff?)$", re.IGNORECASE)


class Scans:
    """The images that OCR files may have been read from. Each remembers that it was taken."""

    def __init__(self, files: Iterable[File]) -> None:
        self.taken: set[File] = set()
        self._in: dict[tuple[Path, str], list[File]] = {}
        self._under: dict[tuple[Path, str], list[File]] = {}
        for file in files:
            if file.path.suffix.lower() in images.SUFFIXES:
                folder, stem = file.path.parent, file.path.stem.lower()
                self._in.setdefault((folder, stem), []).append(file)
                for above in {folder, folder.parent}:
                    self._under.setdefault((above, stem), []).append(file)

    def take(self, ocr_file: Path, named: str) -> File | None:
        """The image of the same name, or else the named one: beside it, above, or next door."""
        stems = (ocr_file.stem, _FORMAT_NAME.sub("", ocr_file.stem), PureWindowsPath(named).stem)
        home = ocr_file.parent
        for stem in map(str.lower, stems):
            around = self._under.get((home.parent, stem), [])
            # Several folders next door are other issues, whose pages have the same names.
            if near := self._in.get((home, stem), around if len(around) == 1 else []):
                self.taken.update(near)
                return near[0]
        return None


def pages(file: File) -> list[Page]:
    kind = dialect(file)
    if kind == "hocr":
        limits.check_size(file, limits.MAX_MARKUP_BYTES)
        found = list(hocr.pages(decode(file.path.read_bytes(), file.name)))
    else:
        root = parse_xml(file)
        found = list(Alto(root).pages() if kind == "alto" else page_xml.pages(root))
    limits.check_pages(file, len(found))
    return found or [Page([])]


def read(file: File, scans: Scans) -> Rows:
    found = pages(file)
    for index, page in enumerate(found):
        image = scans.take(file.path, page.image)
        # Either each page names an image of its own, or they are the frames of one.
        frame = index if page.image == found[0].image else 0
        scan = images.scan(image, frame) if image else None
        place = Place(file.name, page=index + 1 if len(found) > 1 else None)
        yield row(place, text=flow(page.blocks), scan=scan)
