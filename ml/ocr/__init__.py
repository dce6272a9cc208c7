"""The OCR filter: a KenLM anomaly filter, and the repair of joined columns and broken words."""

from ml.ocr.building import build_language_model
from ml.ocr.criteria import CRITERIA
from ml.ocr.filter import OcrFilter, Quality
from ml.ocr.loading import load_filter

__all__ = ["CRITERIA", "OcrFilter", "Quality", "build_language_model", "load_filter"]
