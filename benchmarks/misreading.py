"""Simulated OCR errors."""

from random import Random

_LOOKALIKES = dict(zip("ıilşçğöüecoanuhbrtsz", "ilıscgouceeounbhtfşs", strict=True)) | {"m": "rn"}


def misread(text: str, rate: float, draw: Random) -> str:
    """Errors in this share of the characters: mostly look-alikes, also losses and stray spaces."""

    def wrong(letter: str) -> str:
        lookalike = _LOOKALIKES.get(letter) or draw.choice("il1.,'")
        return draw.choices([lookalike, "", f"{letter} "], [7, 2, 1])[0]

    return "".join(wrong(c) if draw.random() < rate else c for c in text)
