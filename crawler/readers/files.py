"""Pick the reader for each file, and walk through folders and zips."""

import os
import re
import tempfile
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import count, groupby
from pathlib import Path, PurePosixPath
from typing import TypeAlias

from crawler.readers import (
    doccano,
    images,
    json_files,
    limits,
    mets,
    ocr_files,
    packed,
    pdf,
    tables,
    texts,
    web,
)
from crawler.readers.markup import dialect
from crawler.readers.rows import Fault, File, Options, Place, Rows
from crawler.readers.validation import Remark
from ml.messages import UserError, gettext_noop, no_progress
from ml.records import missing_file
from ml.text import replace_surrogates

Reader: TypeAlias = Callable[[File, Options], Rows]
_Guard: TypeAlias = Callable[[File, Rows], Rows]

_JSON = (".json", ".jsonl", ".ndjson")
_HTML = (".html", ".htm", ".xhtml")
_MARKUP = (*_HTML, ".xml", ".alto", ".hocr", ".mets", ".page")
_READERS: dict[str, Reader] = {
    **dict.fromkeys((".csv", ".tsv", ".xlsx", ".xls", ".xlsm", ".ods"), tables.read),
    **dict.fromkeys(_JSON, json_files.read),
    **dict.fromkeys(images.SUFFIXES, images.read),
    **dict.fromkeys(_HTML, web.read),
    **dict.fromkeys((".mhtml", ".mht"), web.read_mhtml),
    ".pdf": pdf.read,
    ".txt": texts.read_plain,
    ".docx": texts.read_word,
}
SUFFIXES = tuple(sorted({*_READERS, *_MARKUP, ".zip", ".gz"}))

_OTHER_FORMATS = (".doc", ".rtf", ".odt", ".rar", ".7z", ".tar", ".tgz", ".heic", ".djvu")
_PAGE_ASSETS = re.compile(r"(.+)_(?:files|dosyalar)")


def read(path: Path, options: Options) -> Rows:
    """The articles of a file, a folder or a zip. What can't be read is a Fault, never an error."""
    return read_all([path], options)


def read_all(paths: Sequence[Path], options: Options) -> Rows:
    """As `read`, for paths given together: a METS with its pages, or OCR files with their scans."""
    for is_folder, run in groupby(paths, Path.is_dir):
        given = [File(path, replace_surrogates(path.absolute().name)) for path in run]
        if is_folder:
            for folder in given:
                yield from _guarded(folder, _Visit(options).folder(folder))
        else:
            yield from _Visit(options, is_given=True).files(given)


@dataclass(frozen=True)
class _Visit:
    options: Options
    is_given: bool = False
    """The user named these very files, and did not just name their folder."""
    depth: int = 0
    allowance: packed.Allowance | None = None

    def folder(self, folder: File) -> Rows:
        closed: list[OSError] = []
        found = list(_walk(folder, closed.append))
        for error in closed:
            yield _closed(_inside(folder, Path(error.filename)), error)
        if not (found or closed):
            raise UserError("%(name)s holds no files.", name=folder.name)
        yield from self.files(found)

    def files(self, files: list[File]) -> Rows:
        dialects = {file: _dialect(file) for file in files}
        done: set[Path] = set()
        begun, total = count(), len(files)

        def counted(file: File, rows: Rows) -> Rows:
            if total > 1:
                passed = min(next(begun) + len(done), total)
                self.options.progress(gettext_noop("Reading files"), passed, total)
            return _guarded(file, rows)

        # Of several files, only the count is told, so that there is one bar from start to end.
        quiet = replace(self, options=replace(self.options, progress=no_progress))
        for file in files:
            if dialects[file] == "mets":
                yield from counted(file, _issue(file, done))
        scans = ocr_files.Scans(files + _images_beside(files, dialects) if self.is_given else files)
        for file in files:
            if dialects[file] in ocr_files.DIALECTS and file.path.resolve() not in done:
                yield from counted(file, ocr_files.read(file, scans))
        done.update(image.path.resolve() for image in scans.taken)
        others = (file for file in files if dialects[file] not in ("mets", *ocr_files.DIALECTS))
        rest = (file for file in others if not done or file.path.resolve() not in done)
        for _, run in groupby(rest, lambda file: self.is_given or file.path.parent):
            yield from (quiet if total > 1 else self)._neighbours(list(run), counted)

    def _neighbours(self, files: list[File], guarded: _Guard) -> Rows:
        """doccano's files are read together, since each has one coder's votes on the same texts."""
        members = dict.fromkeys(filter(doccano.is_member, files))
        if members:
            yield from guarded(next(iter(members)), doccano.read(list(members), self.options))
        for file in files:
            if file not in members and not (members and doccano.is_blank(file)):
                yield from guarded(file, self._file(file))

    def _file(self, file: File) -> Rows:
        limits.check_size(file)
        name = PurePosixPath(file.name.lower())
        inner = PurePosixPath(name.stem).suffix
        if name.suffix == ".zip" or (name.suffix == ".gz" and inner in set(SUFFIXES) - set(_JSON)):
            yield from self._unpacked(file)
        elif name.suffix in _READERS:
            yield from _READERS[name.suffix](file, self.options)
        elif name.suffix in _MARKUP:
            raise UserError(
                "%(name)s is not ALTO, METS, hOCR or PAGE, the kinds of XML that can be imported.",
                name=file.name,
            )
        elif name.suffix == ".gz" or (self.is_given and name.suffix not in _OTHER_FORMATS):
            yield from json_files.read(file, self.options)
        else:
            raise UserError(
                "%(name)s is of a kind that can't be imported. "
                "Save it as PDF, text, .docx, an image, a table or a zip of these.",
                name=file.name,
            )

    def _unpacked(self, file: File) -> Rows:
        if self.depth == limits.MAX_NESTING:
            raise UserError(
                "%(name)s lies inside %(limit)s other zips. Unpack them first.",
                name=file.name,
                limit=limits.MAX_NESTING,
            )
        allowance = self.allowance or packed.Allowance.of(file)
        inside = replace(self, is_given=False, depth=self.depth + 1, allowance=allowance)
        with tempfile.TemporaryDirectory(prefix="mercek-") as name:
            folder = Path(name)
            if file.name.lower().endswith(".gz"):
                yield from inside.files([packed.gunzip(file, folder, allowance)])
            else:
                faults = list(packed.unzip(file, folder, allowance))
                yield from faults
                if not faults or any(_walk(File(folder, file.name))):
                    yield from inside.folder(File(folder, file.name))


def _guarded(file: File, rows: Rows) -> Rows:
    try:
        nothing = Fault(Place(file.name), Remark(gettext_noop("it holds no article")))
        yield next(rows, nothing)
        yield from rows
    except UserError as error:
        yield Fault(Place(file.name), error)
    except FileNotFoundError:
        yield Fault(Place(file.name), missing_file(Path(file.name)))
    except OSError as error:
        yield _closed(file, error)


def _closed(file: File, error: OSError) -> Fault:
    fault = UserError(
        "%(name)s can't be opened (%(cause)s).", name=file.name, cause=error.strerror or error
    )
    return Fault(Place(file.name), fault)


def _issue(file: File, done: set[Path]) -> Rows:
    issue = mets.Issue(file)
    done.update(part.path for part in issue.files.values())
    yield from issue.read()


def _dialect(file: File) -> str:
    suffix = PurePosixPath(file.name.lower()).suffix
    is_markup = suffix in _MARKUP or suffix not in ("", *SUFFIXES)
    readable = is_markup and file.path.is_file() and os.access(file.path, os.R_OK)
    return dialect(file) if readable else ""


def _images_beside(files: list[File], dialects: dict[File, str]) -> list[File]:
    folders = {file.path.parent for file in files if dialects[file] in ocr_files.DIALECTS}
    paths = (path for folder in folders for path in sorted(folder.glob("*")))
    return [File(path, path.name) for path in paths if not path.is_symlink()]


def _walk(folder: File, on_error: Callable[[OSError], None] | None = None) -> Iterator[File]:
    """Its files in the order of their numbers. A link might lead anywhere, and is not followed."""
    for parent, folders, names in os.walk(folder.path, onerror=on_error):
        pages = {Path(name).stem for name in names if name.lower().endswith(_HTML)}
        folders[:] = [name for name in _in_order(folders) if not _holds_assets(name, pages)]
        for name in _in_order(names):
            path = Path(parent, name)
            if path.is_file() and not path.is_symlink():
                yield _inside(folder, path)


def _inside(folder: File, path: Path) -> File:
    names = (folder.name, *path.relative_to(folder.path).parts)
    return File(path, replace_surrogates("/".join(names)))


def _holds_assets(folder: str, pages: set[str]) -> bool:
    """A browser saves a page's pictures and frames in a folder named after it."""
    named = _PAGE_ASSETS.fullmatch(folder)
    return named is not None and named[1] in pages


def _in_order(names: list[str]) -> list[str]:
    kept = (name for name in names if not packed.is_litter(name))
    return sorted(kept, key=lambda name: re.sub(r"\d+", lambda n: n[0].zfill(12), name))
