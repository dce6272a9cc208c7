"""The commands of `python -m ml`: JSON Lines in, JSON on standard output."""

import json
import sys
from argparse import ArgumentParser, BooleanOptionalAction, Namespace
from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import TypeVar

from pydantic import ValidationError

from ml import classifiers
from ml.classifiers import MODELS, Settings
from ml.classifiers.classifier import ARTICLES_AT_ONCE
from ml.classifiers.prediction import SCORING
from ml.classifiers.tracking import tracked
from ml.console import Parser, TerminalProgress
from ml.lexicon import starter_lexicon
from ml.messages import UserError
from ml.records import LabelledRecord, Record, Rejected, read_records

R = TypeVar("R", bound=Record)


def main(arguments: Sequence[str]) -> None:
    options = _parser().parse_args(arguments)
    options.command(options)


def _models(options: Namespace) -> None:
    print(*MODELS, sep="\n")


def _train(options: Namespace) -> None:
    chosen = {key: value for key, value in vars(options).items() if key in Settings.model_fields}
    try:
        settings = Settings(**chosen)
    except ValidationError as error:
        fault = error.errors()[0]
        option = str(fault["loc"][0]).replace("_", "-")
        raise UserError("--%(option)s: %(cause)s.", option=option, cause=fault["msg"]) from None
    classifier = classifiers.train(
        options.model,
        list(_records(options.train, LabelledRecord)),
        list(_records(options.dev, LabelledRecord, may_be_empty=True)) if options.dev else [],
        options.out,
        lexicon=starter_lexicon(),
        settings=settings,
        progress=TerminalProgress(),
    )
    for note in classifier.manifest.notes:
        print(note, file=sys.stderr)
    print(classifier.manifest.model_dump_json(exclude={"files", "curve"}))


def _predict(options: Namespace) -> None:
    classifier = classifiers.load(options.folder)
    records = tracked(_records(options.file, Record), SCORING, TerminalProgress())
    while batch := list(islice(records, ARTICLES_AT_ONCE)):
        for record, prediction in zip(batch, classifier.predict(batch), strict=True):
            _emit(
                {
                    "id": record.id,
                    "score": prediction.score,
                    "hateful": prediction.hateful,
                    "groups": [group._asdict() for group in prediction.groups],
                    "evidence": [span._asdict() for span in prediction.evidence],
                    "attention": [word._asdict() for word in prediction.attention],
                }
            )


def _evaluate(options: Namespace) -> None:
    classifier = classifiers.load(options.folder)
    records = list(_records(options.file, LabelledRecord))
    print(classifiers.evaluate(classifier, records, TerminalProgress()).model_dump_json())


def _analyze(options: Namespace) -> None:
    from ml.analysis import analyze
    from ml.ocr import load_filter

    lexicon, ocr_filter = starter_lexicon(), load_filter(options.lm)
    records = _records(options.file, Record)
    for record in tracked(records, "Analysing articles", TerminalProgress()):
        _emit(analyze(record, lexicon, ocr_filter))


def _lm(options: Namespace) -> None:
    from ml.ocr import build_language_model

    texts = (record.text for path in options.files for record in _records(path, Record))
    build_language_model(texts, options.out, TerminalProgress())


def _records(path: Path, shape: type[R], *, may_be_empty: bool = False) -> Iterator[R]:
    """The good rows of a file. The others are reported, and a file with no good row fails."""
    good = 0
    for row in read_records(path, shape):
        if isinstance(row, Rejected):
            print(row, file=sys.stderr)
        else:
            good += 1
            yield row[1]
    if not good and not may_be_empty:
        raise UserError(
            '%(path)s has no usable record. Give one JSON object a line, with "text" and, '
            'to train or evaluate, "hateful".',
            path=path,
        )


def _emit(result: object) -> None:
    print(json.dumps(result, ensure_ascii=False))


def _parser() -> Parser:
    parser = Parser(prog="python -m ml", description="Analyse Turkish text and find hate speech.")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    def command(name: str, action: Callable[[Namespace], None], purpose: str) -> ArgumentParser:
        sub = commands.add_parser(name, help=purpose, description=purpose)
        sub.set_defaults(command=action)
        return sub

    command("models", _models, "List the kinds of model.")
    _training_options(command("train", _train, "Train a model and write it to a folder."))
    for sub in (
        command("predict", _predict, "Give each record its score, groups and evidence."),
        command("evaluate", _evaluate, "Score a model against labelled records."),
    ):
        sub.add_argument("folder", metavar="DIR", type=Path, help="a trained model")
        sub.add_argument("file", metavar="FILE", type=Path, help="JSON Lines, plain or gzipped")

    sub = command("analyze", _analyze, "Find mentions, patterns, discourse and OCR damage.")
    sub.add_argument("file", metavar="FILE", type=Path, help="JSON Lines, plain or gzipped")
    sub.add_argument("--lm", metavar="DIR", type=Path, help="in place of the starter model")

    sub = command("lm", _lm, "Build the OCR filter's language model from clean text.")
    sub.add_argument("files", metavar="FILE", type=Path, nargs="+", help="JSON Lines")
    sub.add_argument("--out", metavar="DIR", type=Path, required=True, help="the folder to write")
    return parser


def _training_options(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("--model", choices=MODELS, default="auto", help="default: %(default)s")
    add("--train", metavar="FILE", type=Path, required=True, help="labelled records to learn from")
    add("--dev", metavar="FILE", type=Path, help="to calibrate on; default: a fifth of --train")
    add("--out", metavar="DIR", type=Path, required=True, help="the folder to write")
    add("--checkpoint", metavar="NAME_OR_FOLDER", help="for auto and the BERTs; default: BERTurk")
    add("--seed", metavar="N", type=int, help="default: %(default)s")
    add("--epochs", metavar="N", type=int, help="for the networks")
    add("--batch-size", metavar="N", type=int, help="for the networks")
    add("--learning-rate", metavar="X", type=float, help="for the networks")
    add("--feature-set-1", action=BooleanOptionalAction, help="for han: paragraph vectors")
    add("--feature-set-2", action=BooleanOptionalAction, help="for han: discourse ratios")
    parser.set_defaults(**Settings().model_dump())
