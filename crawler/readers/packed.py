"""Unpack zip and gzip files into a temporary folder, within the limits."""

import gzip
import lzma
import shutil
import unicodedata
import zlib
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from zipfile import BadZipFile, ZipFile, ZipInfo

from crawler.readers import limits
from crawler.readers.rows import Fault, File, Place
from ml.messages import UserError

_ENCRYPTED, _UTF8_NAME = 0x1, 0x800
BROKEN = (BadZipFile, EOFError, OSError, ValueError, zlib.error, lzma.LZMAError, RuntimeError)
_LITTER = {
    "__macosx",
    "thumbs.db",
    "desktop.ini",
    "lost+found",
    "$recycle.bin",
    "system volume information",
}


def is_litter(name: str) -> bool:
    """Whether a system or an office program left this file or folder, unseen by the user."""
    return name.startswith((".", "~$")) or name.lower() in _LITTER


@dataclass
class Allowance:
    """What a zip and the zips inside it may still unpack."""

    size: int
    members: int

    @classmethod
    def of(cls, file: File) -> "Allowance":
        plausible = max(file.path.stat().st_size * limits.MAX_RATIO, limits.MAX_MARKUP_BYTES)
        return cls(min(plausible, limits.MAX_UNPACKED_BYTES), limits.MAX_MEMBERS)

    def spend(self, file: File, size: int, members: int = 0) -> None:
        if members > self.members:
            raise UserError(
                "%(name)s holds more than %(limit)s files. Split it.",
                name=file.name,
                limit=limits.MAX_MEMBERS,
            )
        if size > self.size:
            raise UserError(
                "%(name)s unpacks to more than %(limit)s MB, or to over %(ratio)s times its size. "
                "Unpack it yourself and import the files.",
                name=file.name,
                limit=limits.MAX_UNPACKED_BYTES // limits.MB,
                ratio=limits.MAX_RATIO,
            )
        self.size -= size
        self.members -= members


def unzip(file: File, folder: Path, allowance: Allowance) -> Iterator[Fault]:
    """Write the members into the folder, and yield those that can't be."""
    try:
        archive = ZipFile(file.path)
    except BROKEN:
        raise _damaged(file.name) from None
    with archive:
        members = archive.infolist()
        # zipfile never gives more bytes than a member declares.
        allowance.spend(file, sum(member.file_size for member in members), len(members))
        if any(member.flag_bits & _ENCRYPTED for member in members):
            raise UserError(
                "%(name)s is locked with a password. Save a copy without one.", name=file.name
            )
        for member in members:
            spelled = _name(member)
            parts = [part for part in spelled.split("/") if part not in ("", ".", "..")]
            if spelled.endswith("/") or not parts or any(map(is_litter, parts)):
                continue
            name = "/".join([file.name, *parts])
            try:
                _write(archive, member, folder.joinpath(*parts))
            except BROKEN:
                yield Fault(Place(name), _damaged(name))


def gunzip(file: File, folder: Path, allowance: Allowance) -> File:
    inner = File(folder / PurePosixPath(file.name).stem, file.name[: -len(".gz")])
    try:
        with gzip.open(file.path) as source, inner.path.open("wb") as target:
            while chunk := source.read(limits.MB):
                allowance.spend(file, len(chunk))
                target.write(chunk)
    except BROKEN:
        raise _damaged(file.name) from None
    return inner


def _name(member: ZipInfo) -> str:
    name = member.filename
    if not member.flag_bits & _UTF8_NAME:
        # Turkish Windows writes its DOS code page, and macOS writes UTF-8 without saying so.
        with suppress(UnicodeError):
            written = name.encode("cp437")
            name = written.decode("cp857", "replace")
            name = written.decode()
    return unicodedata.normalize("NFC", name).replace("\\", "/")


def _write(archive: ZipFile, member: ZipInfo, path: Path) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    while path.exists():  # a zip may hold one name twice
        path = path.with_stem(f"{path.stem}_")
    try:
        with archive.open(member) as source, path.open("wb") as target:
            shutil.copyfileobj(source, target)
    except BROKEN:
        path.unlink(missing_ok=True)
        raise


def _damaged(name: str) -> UserError:
    return UserError("%(name)s can't be unpacked. Pack it again as an ordinary zip.", name=name)
