"""JSON and JSON Lines: Mercek's own records, or an export of Label Studio or doccano."""

from itertools import chain, islice

from crawler.readers import doccano, label_studio
from crawler.readers.json_objects import Item, objects
from crawler.readers.rows import File, Options, Rows
from crawler.readers.validation import checked

_SAMPLE = 20


def read(file: File, options: Options) -> Rows:
    items = objects(file)
    first = list(islice(items, _SAMPLE))
    sample = [item.fields for item in first if isinstance(item, Item)]
    if any(map(label_studio.is_task, sample)):
        yield from label_studio.read(lambda: objects(file), options)
    elif sample and doccano.is_example(sample[0]):
        yield from doccano.read([file], options)
    else:
        for item in chain(first, items):
            yield checked(*item) if isinstance(item, Item) else item
