"""One filter for each model, kept for the life of the process."""

from functools import lru_cache
from pathlib import Path

from ml.ocr import folder as model_folder
from ml.ocr.building import starter_filter
from ml.ocr.filter import OcrFilter


def load_filter(folder: Path | None = None) -> OcrFilter:
    """The filter of a folder that `build_language_model` wrote, or else the starter's."""
    if folder is None:
        return starter_filter()
    return _load(folder.resolve(), model_folder.read_manifest(folder).model_dump_json())


@lru_cache(maxsize=2)
def _load(folder: Path, manifest: str) -> OcrFilter:
    """The manifest is part of the key, so that a worker sees a model that was built again."""
    return model_folder.load(folder)
