"""Invented articles, in which one sentence decides the label."""

import random

from ml.records import Record

NAMES = ["Ermeniler", "Suriyeliler", "Yahudiler", "Kürtler"]
HOSTILE = ["haindir, hepsi defolsun.", "düşmandır, hepsi defolsun.", "haindir, hepsi düşmandır."]
FRIENDLY = ["bayramı birlikte kutladı.", "yeni bir kitaplık açtı.", "bayramda bir koro kurdu."]
FILLER = [
    "Belediye yarın parka fidan dikecek.",
    "Pazarda sebze fiyatları geriledi.",
    "Köprünün onarımı martta bitecek.",
    "Okullar kar yüzünden tatil edildi.",
]
ATTACK = "Ermeniler haindir, hepsi defolsun."
KINDNESS = "Suriyeliler bayramı birlikte kutladı."


def articles(count, seed=0):
    """Every third is hateful. All have a friendly paragraph too, and none marks a passage."""
    draw = random.Random(seed)
    records = []
    for number in range(count):
        hateful = number % 3 == 0
        paragraphs = [
            f"{draw.choice(NAMES)} {draw.choice(HOSTILE if hateful else FRIENDLY)}",
            f"{draw.choice(NAMES)} {draw.choice(FRIENDLY)}",
            draw.choice(FILLER),
        ]
        draw.shuffle(paragraphs)
        records.append(Record(id=number, text="\n".join(paragraphs), hateful=hateful))
    return records
