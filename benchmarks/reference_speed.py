"""The whole reference pipeline: its text part, then a base-size BERT in float32.

python -m benchmarks.reference_speed FILE prints the articles that it reads a second, on all cores.
"""

import os
import random
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import torch
import transformers
from transformers import AutoModelForSequenceClassification, AutoTokenizer

from benchmarks.reference import ReferencePipeline
from ml.lexicon import starter_lexicon
from ml.ocr import load_filter
from ml.records import Record, Rejected, read_records

CHECKPOINT = "google-bert/bert-base-multilingual-cased"
SAMPLE = 60


def articles_a_second(texts: list[str]) -> float:
    """One article at a time on each core, which is quicker than all cores on one. No start-up."""
    torch.set_num_threads(1)
    transformers.logging.set_verbosity_error()  # type: ignore[no-untyped-call]
    text_part = ReferencePipeline(starter_lexicon(), load_filter())
    tokenizer = AutoTokenizer.from_pretrained(CHECKPOINT)
    model = AutoModelForSequenceClassification.from_pretrained(CHECKPOINT, dtype=torch.float32)

    def prepare(text: str) -> transformers.BatchEncoding:
        text_part(text)
        tokens: transformers.BatchEncoding
        tokens = tokenizer(text, truncation=True, max_length=512, return_tensors="pt")
        return tokens

    @torch.inference_mode()
    def classify(tokens: transformers.BatchEncoding) -> None:
        model(**tokens)

    classify(prepare(texts[0]))
    started = time.perf_counter()
    with ThreadPoolExecutor(os.cpu_count()) as cores:
        list(cores.map(classify, map(prepare, texts)))
    return len(texts) / (time.perf_counter() - started)


if __name__ == "__main__":
    rows = read_records(Path(sys.argv[1]), Record)
    articles = [row[1].text for row in rows if not isinstance(row, Rejected)]
    print(articles_a_second(random.Random(0).sample(articles, min(SAMPLE, len(articles)))))
