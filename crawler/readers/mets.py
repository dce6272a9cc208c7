"""A newspaper issue in METS, cut into the articles that its structure names."""

import re
from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property, lru_cache
from itertools import chain, groupby
from pathlib import Path, PurePosixPath
from urllib.parse import unquote

from crawler.dates import parse_date
from crawler.readers import alto, images, limits, ocr_files
from crawler.readers.articles import row
from crawler.readers.markup import Element, dialect, parse_xml
from crawler.readers.mets_structure import Area, Story, Structure
from crawler.readers.rows import Fault, File, Found, Place, Rows
from crawler.readers.typeset import Block, flow
from ml.messages import UserError

_SCHEME = re.compile(r"^[a-z]+:/*", re.IGNORECASE)
_OCR_SUFFIXES = (".xml", ".alto", ".hocr", ".html")


class Issue:
    def __init__(self, file: File) -> None:
        self._file = file
        self._folder = file.path.parent.resolve()
        self._structure = Structure(parse_xml(file))
        limits.check_pages(file, len(self._structure.pages))
        if not any(map(self._is_ocr, self.files)):
            raise UserError(
                "%(name)s holds no text itself, and its OCR pages are not beside it. "
                "Import the issue's whole folder, or a zip of it.",
                name=file.name,
            )
        self._about = {"outlet": self._structure.outlet, "date": None}
        with suppress(ValueError):  # such as a year alone
            self._about["date"] = parse_date(self._structure.date, day_first=True).isoformat()
        self._faults: dict[str, UserError] = {}
        # Articles come page by page, and a volume's pages would not all fit in memory.
        self._alto = lru_cache(maxsize=4)(self._parse)
        self._scan = lru_cache(maxsize=4)(self._load_scan)

    @cached_property
    def files(self) -> dict[str, File]:
        """Those of its files that lie in its folder or below, by their ids."""
        found = {key: self._locate(href) for key, href in self._structure.hrefs.items()}
        home = PurePosixPath(self._file.name).parent
        return {
            key: File(path, str(home / path.relative_to(self._folder)))
            for key, path in found.items()
            if path
        }

    def read(self) -> Rows:
        """Its articles, and then each page that no article is on."""
        covered: set[int | None] = set()
        for story in self._structure.stories():
            if areas := [area for area in story.areas if self._may_be_text(area.file)]:
                covered.update(self._structure.page_of.get(area.file) for area in areas)
                yield from self._article(story, areas)
        for number in range(1, len(self._structure.pages) + 1):
            if number not in covered:
                yield self._whole_page(number)
        for name, error in self._faults.items():
            yield Fault(Place(name), error)

    def _article(self, story: Story, areas: list[Area]) -> Iterator[Found | Fault]:
        heading = flow(self._blocks([area for area in areas if area.is_heading]))
        body = flow(self._blocks([area for area in areas if not area.is_heading]))
        # An illustration has no text, and a missing page is reported once.
        if heading or body:
            number = self._structure.page_of.get(areas[0].file)
            fields = {"title": story.title or heading, "author": story.author, "type": story.kind}
            yield self._row(number, text=body or heading, id=story.id, **fields)

    def _whole_page(self, number: int) -> Found | Fault:
        keys = [key for key in self._structure.pages[number - 1].files if self._is_ocr(key)]
        try:
            # OCR-D keeps a file for each step of its work, and only the later ones have text.
            pages = (ocr_files.pages(self.files[key])[0] for key in reversed(keys))
            text = next(filter(None, (flow(page.blocks) for page in pages)), "")
        except UserError as error:
            return Fault(Place(self._file.name, page=number), error)
        return self._row(number, text=text)

    def _row(self, number: int | None, **fields: object) -> Found | Fault:
        if number:
            fields |= {"page": self._structure.pages[number - 1].label, "scan": self._scan(number)}
        return row(Place(self._file.name, page=number), **self._about, **fields)

    def _blocks(self, areas: list[Area]) -> list[Block]:
        strings: list[Element] = []
        for key, on_page in groupby(areas, lambda area: area.file):
            if page := self._alto(key):
                for area in on_page:
                    strings += page.strings(area.begin, area.end)
                    if not page.has(area.begin):
                        self._faults[self.files[key].name] = UserError(
                            "It lacks blocks that %(name)s points to, so some articles are left "
                            "out or cut short. Export the two together, or import it alone.",
                            name=self._file.name,
                        )
        return alto.blocks(dict.fromkeys(strings))

    def _parse(self, key: str) -> alto.Alto | None:
        try:
            if key in self.files:
                return alto.Alto(parse_xml(self.files[key]))
            name = PurePosixPath(self._structure.hrefs[key]).name
            self._faults[name] = UserError(
                "The page %(page)s is missing beside %(name)s, so its articles are left out or "
                "cut short. Import the issue's whole folder.",
                page=name,
                name=self._file.name,
            )
        except UserError as error:
            self._faults[self.files[key].name] = error
        return None

    def _load_scan(self, number: int) -> bytes | None:
        files = (self.files.get(key) for key in self._structure.pages[number - 1].files)
        found = [file for file in files if file and file.path.suffix.lower() in images.SUFFIXES]
        # The others are thumbnails.
        largest = max(found, key=lambda file: file.path.stat().st_size, default=None)
        return images.scan(largest) if largest else None

    def _may_be_text(self, key: str) -> bool:
        return self._structure.hrefs.get(key, "").lower().endswith(_OCR_SUFFIXES)

    def _is_ocr(self, key: str) -> bool:
        file = self.files.get(key)
        return bool(file and self._may_be_text(key) and dialect(file) in ocr_files.DIALECTS)

    def _locate(self, href: str) -> Path | None:
        """Where the reference points, or else a file of that name nearby. Never outside."""
        relative = PurePosixPath(_SCHEME.sub("", unquote(href).replace("\\", "/")).lstrip("/"))
        with suppress(OSError, ValueError, RuntimeError):
            for path in chain([self._folder / relative], self._named(relative.name)):
                if path.resolve().is_relative_to(self._folder) and path.is_file():
                    return path.resolve()
        return None

    def _named(self, name: str) -> Iterator[Path]:
        found = self._nearby.get(name.lower(), [])
        if len(found) == 1:
            yield found[0]

    @cached_property
    def _nearby(self) -> dict[str, list[Path]]:
        found: dict[str, list[Path]] = {}
        for path in chain(self._folder.glob("*"), self._folder.glob("*/*")):
            found.setdefault(path.name.lower(), []).append(path)
        return found
