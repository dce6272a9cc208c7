"""Estimate a language model and calibrate its thresholds."""

import re
import zlib
from collections import Counter
from collections.abc import Iterable
from functools import cache, lru_cache
from pathlib import Path
from tempfile import TemporaryDirectory

from ml.folders import replacing
from ml.messages import Progress, UserError, gettext_noop, no_progress
from ml.ocr import folder
from ml.ocr.criteria import calibrate, word_limit
from ml.ocr.filter import OcrFilter
from ml.ocr.kneser_ney import ALPHABET, write_arpa
from ml.ocr.reading import read_sentences
from ml.ocr.spelling import Speller, load_kenlm, words
from ml.text import replace_surrogates
from ml.wordlists import data_text

FEWEST_WORDS = 10_000

_MOST_DISTINCT_WORDS = 400_000
_MOST_HELD_OUT = 3000
_LONGEST_WORD = 40
_PASSAGE = re.compile(r"\S{1,200}(?:\s{1,20}\S{1,200}){0,59}")


def build_language_model(texts: Iterable[str], out: Path, progress: Progress = no_progress) -> None:
    """Add the words of clean texts to the starter's, calibrate, and write the folder `out`."""
    with replacing(out, folder.holds_only_a_model) as new:
        counts, held_out, total = _collect(texts, progress)
        if total < FEWEST_WORDS:
            raise UserError(
                "A language model needs at least %(needed)s words of clean Turkish text, "
                "and these texts have %(found)s. Add more.",
                needed=FEWEST_WORDS,
                found=total,
            )
        readable = [text for text in held_out if not starter_filter().assess(text).unreadable]
        if len(readable) < 0.8 * len(held_out):
            raise UserError("Much of this text is not readable Turkish. Give clean text only.")
        progress(gettext_noop("Estimating the language model"), 0, 0)
        # A word that was seen once may be a misprint.
        vocabulary = frozenset(w.partition("'")[0] for w, count in counts.items() if count > 1)
        built = _estimate(counts + _starter_counts(), vocabulary, readable, new / folder.ARPA)
        folder.save(new, vocabulary, built.thresholds, total)


@cache
def starter_filter() -> OcrFilter:
    """Estimated from wordfreq's Turkish list. That is too quick to be worth keeping on disk."""
    with TemporaryDirectory() as scratch:
        return _estimate(_starter_counts(), frozenset(), [], Path(scratch, "starter.arpa"))


def _collect(texts: Iterable[str], progress: Progress) -> tuple[Counter[str], list[str], int]:
    """Count the words, and hold out passages by their hash, so that a repeat goes the same way."""
    counts: Counter[str] = Counter()
    held_out: dict[int, str] = {}
    total = 0

    @lru_cache(maxsize=1 << 16)
    def spelled(chunk: str) -> tuple[str, ...]:
        found = (word for word, _ in words(chunk))
        return tuple(w for w in found if len(w) <= _LONGEST_WORD and not w.strip(ALPHABET))

    for done, text in enumerate(texts):
        if done % 100 == 0:
            progress(gettext_noop("Counting words"), done, 0)
        for passage in _PASSAGE.findall(replace_surrogates(text)):
            found = [word for chunk in passage.split() for word in spelled(chunk)]
            total += len(found)
            key = zlib.crc32(passage.encode())
            if found and key % 10 == 0 and (key in held_out or len(held_out) < _MOST_HELD_OUT):
                held_out[key] = passage
            else:
                counts.update(found)
        if len(counts) > _MOST_DISTINCT_WORDS:
            counts = Counter(dict(counts.most_common(_MOST_DISTINCT_WORDS // 2)))
    return counts, list(held_out.values()), total


def _starter_counts() -> Counter[str]:
    import wordfreq

    frequencies = wordfreq.get_frequency_dict("tr")
    rarest = min(frequencies.values())
    return Counter({w: round(f / rarest) for w, f in frequencies.items() if not w.strip(ALPHABET)})


def _estimate(
    counts: Counter[str], vocabulary: frozenset[str], held_out: list[str], arpa: Path
) -> OcrFilter:
    write_arpa({word: round(count**0.5) for word, count in counts.items()}, arpa)
    model = load_kenlm(arpa)
    clean = held_out + data_text("ocr/clean_text.txt").splitlines()
    spelled = (word for text in clean for chunk in text.split() for word, _ in words(chunk))
    limit = word_limit(model.score(" ".join(word)) / (len(word) + 1) for word in spelled)
    speller = Speller(model, vocabulary, limit)
    readings = [reading for text in clean for _, reading in read_sentences(text, speller)]
    return OcrFilter(speller, calibrate(limit, readings))
