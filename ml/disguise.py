"""Hiding which group a text names, so that a model can only judge what is said about it."""

import re
from collections.abc import Callable, Iterable
from functools import lru_cache

from ml.lexicon import Lexicon
from ml.lexicon.model import per_lexicon
from ml.mentions import Mention, find_watch_words, name_stems
from ml.text import ascii_fold, fold
from ml.turkish.reading import Reading
from ml.turkish.suffixes import begins, stem_shapes

STAND_IN = "ingiliz"
"""A real name, which checkpoints know. It ends in a consonant, so no ending needs a buffer."""

_IRREPLACEABLE = frozenset(["turkish", "women"])
"""The press's own "us", and a common noun. Another name in their place says something else."""

_FRONT = str.maketrans("aıuü", "eiii", "'")
_BUFFER = re.compile("^(y|s(?=i(?!n$|niz|z))|n(?=in))")
_VOICED = re.compile("^t(?=[ei])")


def disguise(text: str, mentions: Iterable[Mention], lexicon: Lexicon) -> str:
    """The text with one stand-in for each of these names, inflected as the name was."""
    ending = _ending_reader(lexicon)
    pieces, reached = [], 0
    for group, start, end in mentions:
        if start >= reached and group not in _IRREPLACEABLE:
            pieces += [text[reached:start], STAND_IN, ending(text[start:end], group)]
            reached = end
    return "".join([*pieces, text[reached:]])


@per_lexicon
def slur_test(lexicon: Lexicon) -> Callable[[str], bool]:
    """A function that tells whether a name is a watch word too, and so says something by itself."""
    return lru_cache(maxsize=65_536)(lambda name: bool(find_watch_words(name, lexicon)))


@per_lexicon
def _ending_reader(lexicon: Lexicon) -> Callable[[str, str], str]:
    shapes = [(slug, shape) for slug, stem in name_stems(lexicon) for shape in stem_shapes(stem)]

    @lru_cache(maxsize=65_536)
    def ending(name: str, group: str) -> str:
        word = fold(Reading(name).text).split()[-1]
        fitting = (s for slug, s in shapes if slug == group and begins(word, s) is not None)
        stem = max(fitting, key=len, default=word)
        rest = word[len(stem) :].translate(_FRONT)
        if ascii_fold(stem)[-1] in "aeiou":
            return _BUFFER.sub("", rest)
        return _VOICED.sub("d", rest.replace("ç", "c", 1) if rest[:1] == "ç" else rest)

    return ending
