"""A language model on disk: an ARPA file, a word list and a manifest."""

import hashlib
from pathlib import Path
from typing import Literal

from pydantic import BaseModel, ConfigDict, ValidationError, field_serializer

from ml.messages import UserError
from ml.ocr.criteria import Thresholds
from ml.ocr.filter import OcrFilter
from ml.ocr.spelling import Speller, load_kenlm

ARPA, VOCABULARY, MANIFEST = "characters.arpa", "vocabulary.txt", "manifest.json"


class Manifest(BaseModel):
    """What a folder holds. The hashes keep a damaged file away from KenLM."""

    model_config = ConfigDict(allow_inf_nan=False)

    format: Literal["mercek-language-model"]
    format_version: Literal[1]
    words: int
    thresholds: Thresholds
    sha256: dict[str, str]

    @field_serializer("thresholds")
    def _by_name(self, thresholds: Thresholds) -> dict[str, object]:
        word_score, clean, limits = thresholds
        return {"word_score": word_score, "clean": clean._asdict(), "limits": limits._asdict()}


def save(folder: Path, vocabulary: frozenset[str], thresholds: Thresholds, words: int) -> None:
    """Complete a folder that already holds the ARPA file."""
    (folder / VOCABULARY).write_text("".join(f"{word}\n" for word in sorted(vocabulary)), "utf-8")
    manifest = Manifest(
        format="mercek-language-model",
        format_version=1,
        words=words,
        thresholds=thresholds,
        sha256=_hashes(folder),
    )
    (folder / MANIFEST).write_text(manifest.model_dump_json(indent=2) + "\n", "utf-8")


def read_manifest(folder: Path) -> Manifest:
    """The manifest of a folder that `save` wrote."""
    try:
        return Manifest.model_validate_json((folder / MANIFEST).read_bytes())
    except (OSError, ValidationError):
        raise UserError(
            "%(folder)s holds no language model that this version can read. "
            "Build one with `python -m ml lm`.",
            folder=folder,
        ) from None


def load(folder: Path) -> OcrFilter:
    """The filter in a folder that `save` wrote."""
    manifest = read_manifest(folder)
    if manifest.sha256 != _hashes(folder):
        raise UserError(
            "The language model in %(folder)s is damaged. Build it again.", folder=folder
        )
    vocabulary = frozenset((folder / VOCABULARY).read_text("utf-8").split())
    speller = Speller(load_kenlm(folder / ARPA), vocabulary, manifest.thresholds.word_score)
    return OcrFilter(speller, manifest.thresholds)


def holds_only_a_model(folder: Path) -> bool:
    return {ARPA} <= {path.name for path in folder.iterdir()} <= {ARPA, VOCABULARY, MANIFEST}


def _hashes(folder: Path) -> dict[str, str]:
    return {
        name: hashlib.sha256((folder / name).read_bytes()).hexdigest()
        for name in (ARPA, VOCABULARY)
        if (folder / name).is_file()
    }
