"""A model on disk: a folder with a manifest, in formats that hold no code."""

import hashlib
import json
from pathlib import Path

from pydantic import BaseModel, ConfigDict, Field

from ml.classifiers.calibration import Calibration
from ml.classifiers.evaluation import Scores
from ml.classifiers.logbook import CurvePoint, Note
from ml.classifiers.settings import Settings
from ml.messages import UserError

FORMAT_VERSION = 1
MANIFEST = "manifest.json"
LEXICON = "lexicon.json"


class Manifest(BaseModel):
    """What a model is, how it was made and how it did on the dev articles."""

    model_config = ConfigDict(frozen=True)

    format_version: int = FORMAT_VERSION
    name: str
    settings: Settings
    device: str
    data_hash: str
    train_size: int
    train_positives: int
    dev: Scores
    calibration: Calibration
    threshold: float = Field(gt=0, lt=1)
    notes: list[Note]
    curve: list[CurvePoint]
    files: dict[str, str]


def hash_files(folder: Path) -> dict[str, str]:
    """The SHA-256 of each file but the manifest, by its path within the folder."""
    hashes = {}
    for path in sorted(folder.rglob("*")):
        if path.is_file() and path != folder / MANIFEST:
            with path.open("rb") as file:
                digest = hashlib.file_digest(file, "sha256")
            hashes[path.relative_to(folder).as_posix()] = digest.hexdigest()
    return hashes


def read_manifest(folder: Path) -> Manifest:
    """The manifest of a model that this version can read and whose files are as it left them."""
    try:
        if not (folder / MANIFEST).is_file():
            raise UserError(
                "There is no model in %(folder)s. Give the folder that training wrote.",
                folder=folder,
            )
        fields = json.loads((folder / MANIFEST).read_bytes())
        if fields["format_version"] > FORMAT_VERSION:
            raise UserError(
                "The model in %(folder)s was made by a newer Mercek. Upgrade, or train it again.",
                folder=folder,
            )
        manifest = Manifest.model_validate(fields)
        hashes = hash_files(folder)
    except OSError as error:
        raise UserError(
            "The model in %(folder)s can't be read (%(cause)s). Check its permissions.",
            folder=folder,
            cause=error.strerror,
        ) from None
    except (ValueError, KeyError, TypeError):
        raise _damaged(folder, MANIFEST) from None
    if changed := manifest.files.items() - hashes.items():
        raise _damaged(folder, min(changed)[0])
    return manifest


def holds_only_a_model(folder: Path) -> bool:
    """Whether training may replace the folder without the user losing a file of their own."""
    try:
        return read_manifest(folder).files == hash_files(folder)
    except UserError:
        return False


def _damaged(folder: Path, file: str) -> UserError:
    return UserError(
        "The model in %(folder)s is damaged: %(file)s is not as training left it. "
        "Restore the folder, or train it again.",
        folder=folder,
        file=file,
    )
