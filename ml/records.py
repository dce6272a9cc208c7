"""Records as JSON Lines, plain or gzipped."""

import gzip
import io
import json
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, Any, NamedTuple, Self, TextIO, TypeVar

from pydantic import (
    AliasChoices,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    StrictInt,
    ValidationError,
    model_validator,
)

from ml.messages import UserError, gettext_noop
from ml.text import Span, ascii_fold, replace_surrogates

MAX_TEXT_LENGTH = 1_000_000
MAX_PASSAGES = 1_000
MAX_LINE_LENGTH = 20_000_000

_LABEL_WORDS = {
    **dict.fromkeys(["true", "yes", "1", "evet", "dogru", "hateful", "hate", "nefret"], True),
    **dict.fromkeys(["false", "no", "0", "hayir", "yanlis", "hicbiri", "saldirgan"], False),
    **dict.fromkeys(["not_hateful", "not hateful", "nonhateful", "not_hate"], False),
}


class InvalidError(UserError, ValueError):
    """What is wrong with one record. Being a ValueError, it may be raised in a validator."""


def parse_label(value: object) -> bool:
    """Read hateful or not from a boolean, 0 or 1, or a word in English or Turkish."""
    word = str(value).strip()
    if (label := _LABEL_WORDS.get(ascii_fold(word))) is not None:
        return label
    raise InvalidError(
        gettext_noop("%(value)s is no label; use true or false"), value=repr(word[:40])
    )


def _encodable(value: object) -> object:
    return replace_surrogates(value) if isinstance(value, str) else value


Text = Annotated[str, BeforeValidator(_encodable)]
Label = Annotated[bool, BeforeValidator(parse_label)]


class Fields(BaseModel):
    """A JSON object whose keys may be in any case, and where null or "" means left out."""

    model_config = ConfigDict(frozen=True, coerce_numbers_to_str=True)

    @model_validator(mode="before")
    @classmethod
    def _tidy(cls, data: object) -> object:
        if not isinstance(data, dict):
            return data
        return {
            key.strip().lower(): value for key, value in data.items() if value not in (None, "")
        }


def _spans(value: object) -> object:
    """Let one span stand for a list of one."""
    single = isinstance(value, dict) or (
        isinstance(value, list) and bool(value) and isinstance(value[0], int)
    )
    spans = [value] if single else value
    if not isinstance(spans, list):
        return spans
    return [(s.get("start"), s.get("end")) if isinstance(s, dict) else s for s in spans]


Spans = Annotated[tuple[Span, ...], BeforeValidator(_spans)]


class Finding(Fields):
    """Hate speech of one category against one group. Imported data may lack any part."""

    group: Text | None = Field(default=None, validation_alias=AliasChoices("group", "target"))
    category: Text | None = None
    passages: Spans = Field((), validation_alias=AliasChoices("passages", "spans", "passage"))
    in_title: bool = False

    @model_validator(mode="before")
    @classmethod
    def _own_offsets(cls, data: object) -> object:
        """A finding with a single passage may carry its start and end itself."""
        return {"passage": data, **data} if isinstance(data, dict) and "start" in data else data


class Record(Fields):
    """An article as the models see it. Offsets are into `text` exactly as it was given."""

    text: Text
    id: StrictInt | Text | None = None
    title: Text = ""
    hateful: Label | None = None
    findings: tuple[Finding, ...] = ()
    spans: Spans = Field((), validation_alias=AliasChoices("spans", "passage"))

    @property
    def passages(self) -> list[Span]:
        """Every marked passage, in reading order."""
        return sorted({*self.spans, *(span for f in self.findings for span in f.passages)})

    @model_validator(mode="after")
    def _within_text(self) -> Self:
        if len(self.text) + len(self.title) > MAX_TEXT_LENGTH:
            raise InvalidError(
                gettext_noop("the text is longer than %(most)s characters; split it"),
                most=f"{MAX_TEXT_LENGTH:,}",
            )
        if len(self.passages) > MAX_PASSAGES:
            raise InvalidError(
                gettext_noop("it has more than %(most)s passages; split it"),
                most=f"{MAX_PASSAGES:,}",
            )
        for start, end in self.passages:
            if not 0 <= start < end <= len(self.text):
                raise InvalidError(
                    gettext_noop("the passage %(start)s-%(end)s does not lie within the text"),
                    start=start,
                    end=end,
                )
        return self


class LabelledRecord(Record):
    """A record that a model can learn from, or be scored on."""

    hateful: Label


class Rejected(NamedTuple):
    """A row that could not be read."""

    path: Path
    line: int
    reason: str

    def __str__(self) -> str:
        return f"{self.path}, line {self.line}: {self.reason}"


R = TypeVar("R", bound=BaseModel)


def read_records(path: Path, shape: type[R]) -> Iterator[tuple[int, R] | Rejected]:
    """Yield each row with its line number, or the reason why it can't be read."""
    for number, line in filled_lines(path):
        if number == 1 and line.startswith("["):
            raise UserError(
                "%(path)s is a JSON list. Save it as JSON Lines, one record a line.", path=path
            )
        try:
            yield number, shape.model_validate(parse_line(line))
        except ValidationError as error:
            yield Rejected(path, number, explain(error))
        except ValueError as error:
            yield Rejected(path, number, str(error))


def missing_file(path: Path) -> UserError:
    return UserError("There is no file %(path)s. Check its name.", path=path)


def explain(error: ValidationError) -> str:
    """The first fault in a record, as one line."""
    fault = error.errors()[0]
    key = ".".join(str(part) for part in fault["loc"][:1])
    if fault["type"] == "missing" and len(fault["loc"]) == 1:
        return f'"{key}" is missing or empty'
    reason = fault["msg"].removeprefix("Value error, ")
    return f'"{key}": {reason}' if key else reason


def _number(text: str) -> int | float:
    number = float(text)
    return int(number) if number.is_integer() else number


# pandas writes NaN for what is missing, and then 1.0 for 1 in the same column.
DECODER = json.JSONDecoder(strict=False, parse_constant=lambda _: None, parse_float=_number)


def parse_line(line: str) -> dict[str, Any]:
    """The JSON object in the line, or an `InvalidError`."""
    check_utf8(line)
    try:
        return as_object(DECODER.decode(line))
    except json.JSONDecodeError as error:
        raise InvalidError(
            gettext_noop(
                "not valid JSON at column %(column)s (%(cause)s); "
                "each line must hold one whole record"
            ),
            column=error.colno,
            cause=error.msg.removesuffix(" at"),
        ) from None
    except RecursionError:
        raise InvalidError(gettext_noop("the record is nested too deeply")) from None


def check_utf8(text: str) -> None:
    """`open_json` turns each byte that is not UTF-8 into a lone surrogate."""
    if text != replace_surrogates(text):
        raise InvalidError(gettext_noop("the text is not UTF-8; save the file as UTF-8"))


def as_object(value: object) -> dict[str, Any]:
    if not isinstance(value, dict):
        raise InvalidError(gettext_noop('not a JSON object such as {"text": "..."}'))
    return value


def filled_lines(path: Path) -> Iterator[tuple[int, str]]:
    """The lines that are not blank, with their numbers."""
    with open_json(path) as text:
        yield from filled_lines_of(text, path)


def filled_lines_of(text: TextIO, path: Path) -> Iterator[tuple[int, str]]:
    for number, line in enumerate(iter(lambda: text.readline(MAX_LINE_LENGTH), ""), start=1):
        if len(line) == MAX_LINE_LENGTH:
            raise UserError(
                "%(path)s has a line of over 20 million characters. "
                "Save it as JSON Lines, one record a line.",
                path=path,
            )
        # Files that were joined with `cat` have a byte-order mark in the middle.
        if filled := line.strip(" \t\n\ufeff\x1a"):
            yield number, filled


@contextmanager
def open_json(path: Path) -> Iterator[TextIO]:
    """A file's text, plain or gzipped. A failure to read it becomes a `UserError`."""
    try:
        with gzip.open(path) if path.suffix.lower() == ".gz" else path.open("rb") as file:
            encoding = json.detect_encoding(file.peek(4)[:4])
            with io.TextIOWrapper(file, encoding, errors="surrogateescape") as text:
                yield text
    except FileNotFoundError:
        raise missing_file(path) from None
    except (OSError, EOFError, UnicodeError, zlib.error) as error:
        raise UserError(
            "%(path)s can't be read (%(cause)s). Give a whole JSON Lines file, plain or gzipped.",
            path=path,
            cause=getattr(error, "strerror", None) or error,
        ) from None
