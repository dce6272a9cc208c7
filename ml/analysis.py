"""All that can be said about a text without a trained model."""

from dataclasses import asdict
from typing import Any

from ml.discourse import KINDS, discourse_features, find_discourse
from ml.lexicon import FAMILIES, Lexicon
from ml.mentions import find_mentions, find_watch_words
from ml.ocr import OcrFilter
from ml.patterns import find_patterns
from ml.records import Record


def analyze(record: Record, lexicon: Lexicon, ocr: OcrFilter) -> dict[str, Any]:
    """A row of `python -m ml analyze`. Offsets are into the record's text, not the repaired one."""
    text = record.text
    mentions = find_mentions(text, lexicon)
    discourse = find_discourse(text, mentions)
    return {
        "id": record.id,
        "mentions": [mention._asdict() for mention in mentions],
        "watch_words": [hit._asdict() for hit in find_watch_words(text, lexicon)],
        "patterns": [
            {**hit._asdict(), "reason": FAMILIES[hit.family]}
            for hit in find_patterns(text, mentions, lexicon)
        ],
        "discourse": [found._asdict() for found in discourse],
        "ratios": dict(zip(KINDS, discourse_features(text, discourse)[-len(KINDS) :], strict=True)),
        "ocr": asdict(ocr.assess(text)),
    }
