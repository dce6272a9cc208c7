"""JSON and JSON Lines: Mercek's own records, or an export of Label Studio or doccano."""

from itertools import chain, islice

from crawler.readers import doccano, label_studio
from crawler.readers.columns import CARRIED, assign
from crawler.readers.json_objects import Item, objects
from crawler.readers.rows import Fault, File, Found, Options, Rows
from crawler.readers.validation import checked

_SAMPLE = 20
_MOST_KEYS = 500
_RENAMED = {"text", "hateful", *CARRIED}


def read(file: File, options: Options) -> Rows:
    items = objects(file, options.progress)
    first = list(islice(items, _SAMPLE))
    sample = [item.fields for item in first if isinstance(item, Item)]
    if any(map(label_studio.is_task, sample)):
        yield from label_studio.read(lambda: objects(file), options)
    elif sample and doccano.is_example(sample[0]):
        yield from doccano.read([file], options)
    else:
        for item in chain(first, items):
            yield _record(item) if isinstance(item, Item) else item


def _record(item: Item) -> Found | Fault:
    """Only a record that fails, and has no "text", has its keys read as a table's headers."""
    row = checked(*item)
    if isinstance(row, Found) or "text" in map(str.lower, item.fields):
        return row
    if len(item.fields) > _MOST_KEYS or (columns := assign(list(item.fields), {})).doubt:
        return row
    values = list(item.fields.values())
    named = {name: values[at] for name, at in columns.fields.items() if name in _RENAMED}
    return checked(item.place, item.fields | named)
