"""How well the OCR filter tells damage from clean text, and how well it repairs columns.

python -m benchmarks.ocr DATA [--split dev] [--lm DIR]
"""

import argparse
from collections.abc import Sequence
from pathlib import Path
from statistics import median

from pydantic import BaseModel
from rapidfuzz.distance import Levenshtein

from ml import console
from ml.messages import UserError
from ml.ocr import OcrFilter, load_filter
from ml.records import Rejected, read_records

OTHER_TEXT = [
    "press/columns.jsonl.gz",
    "press/news.jsonl.gz",
    "hate_tweets/{split}.jsonl.gz",
    "hateval_en/dev.jsonl.gz",
    "ocr/aciksoz_1936.jsonl",
]


class Sample(BaseModel):
    """A text, and for a scan what was printed."""

    text: str
    truth: str = ""
    kind: str = ""
    cer: float = 0.0


def samples(path: Path) -> list[Sample]:
    found = []
    for row in read_records(path, Sample):
        if isinstance(row, Rejected):
            raise UserError("%(row)s", row=row)
        found.append(row[1])
    return found


def error_rate(text: str, truth: str) -> float:
    """Edits per character of the truth, with each run of white space as one space."""
    text, truth = " ".join(text.split()), " ".join(truth.split())
    return Levenshtein.distance(text, truth) / len(truth)


def share(hits: Sequence[bool]) -> str:
    return f"{sum(hits) / len(hits):.1%} ({sum(hits):,} of {len(hits):,})"


def score_scans(ocr: OcrFilter, scans: list[Sample]) -> None:
    judged = [(scan, ocr.assess(scan.text)) for scan in scans]
    joined = [(scan, quality) for scan, quality in judged if scan.kind == "joined columns"]
    single = [(scan.cer, quality) for scan, quality in judged if scan.kind != "joined columns"]
    worn = [quality for cer, quality in single if cer >= 0.10]
    good = [quality for cer, quality in single if cer <= 0.03]
    print("Worn scans not called clean:", share([q.status != "clean" for q in worn]))
    print("Good scans not called clean:", share([q.status != "clean" for q in good]))
    print("Joined columns detected:", share([q.status == "joined" for _, q in joined]))
    print("Single columns called joined:", share([q.status == "joined" for _, q in single]))
    before = median(error_rate(scan.text, scan.truth) for scan, _ in joined)
    after = median(error_rate(q.repaired or scan.text, scan.truth) for scan, q in joined)
    print(f"Median cer of joined columns: {before:.3f} before repair, {after:.3f} after")
    print("Unreadable, cer under 0.25:", share([q.unreadable for cer, q in single if cer < 0.25]))
    print("Unreadable, cer of 0.5 or more:", share([q.unreadable for c, q in single if c >= 0.5]))


def score_other_text(ocr: OcrFilter, data: Path, name: str) -> None:
    judged = [ocr.assess(sample.text) for sample in samples(data / name)]
    print(
        f"{name}: not called clean {share([q.status != 'clean' for q in judged])}, "
        f"foreign {sum(q.status == 'foreign' for q in judged)}, "
        f"unreadable {sum(q.unreadable for q in judged)}"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description="Measure the OCR filter.")
    parser.add_argument("data", type=Path, help="the folder that holds ocr/ and press/")
    parser.add_argument("--split", choices=["dev", "test"], default="test")
    parser.add_argument("--lm", type=Path, help="a language model, in place of the starter")
    arguments = parser.parse_args()
    ocr = load_filter(arguments.lm)
    score_scans(ocr, samples(arguments.data / f"ocr/{arguments.split}.jsonl.gz"))
    for name in OTHER_TEXT:
        score_other_text(ocr, arguments.data, name.format(split=arguments.split))


if __name__ == "__main__":
    raise SystemExit(console.run(main))
