"""The OCR filter as the archive uses it, and the language model behind it."""

import shutil
import uuid
from collections.abc import Iterator
from pathlib import Path

from crawler.batches import in_batches
from crawler.models import Article, LanguageModel, OcrStatus
from ml.messages import Progress
from ml.ocr import OcrFilter, Quality, build_language_model, load_filter


def language_model() -> LanguageModel | None:
    return LanguageModel.objects.order_by("id").last()


def language_model_folder() -> Path | None:
    model = language_model()
    return model.folder if model else None


def current_filter() -> OcrFilter:
    return load_filter(language_model_folder())


def describe(article: Article, quality: Quality) -> None:
    article.ocr_status = quality.status
    article.ocr_score = round(quality.score, 4)
    article.ocr_failures = list(quality.failed)


def rebuild_language_model(progress: Progress) -> dict[str, object]:
    """Learn from the archive's clean articles what undamaged text looks like."""
    model = LanguageModel(name=uuid.uuid4().hex, articles=0)

    def clean_texts() -> Iterator[str]:
        clean = Article.objects.filter(ocr_status=OcrStatus.CLEAN, quarantined=False)
        for batch in in_batches(clean.only("text")):
            model.articles += len(batch)
            yield from (article.text for article in batch)

    previous = language_model()
    build_language_model(clean_texts(), model.folder, progress)
    model.save()
    # The previous one stays, for an import that is about to load it.
    for old in LanguageModel.objects.filter(id__lt=previous.id if previous else 0):
        shutil.rmtree(old.folder, ignore_errors=True)
        old.delete()
    return {"articles": model.articles}
