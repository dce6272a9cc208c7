from datetime import date, timedelta
from random import Random

import pytest

from crawler.records import Incoming
from monitor.intake.pipeline import take_in

NAMES = {"greek": "Yunan", "syrian": "Suriyeli", "armenian": "Ermeni"}
OUTLETS = [
    {"outlet": "Ada Postası", "scope": "local", "city": "İzmir"},
    {"outlet": "Çınar", "scope": "national", "city": "İstanbul"},
    {"outlet": "Dere", "scope": "local", "city": "İzmir"},
    {"scope": "regional"},
    {},
]
WORDS = "park okul pazar köprü liman fırın bahçe çarşı müze durak kütüphane meydan".split()  # noqa: SIM905


def invented(draw):
    groups = draw.sample(sorted(NAMES), draw.choice([0, 1, 1, 2]))
    said = [
        f"{draw.choice(['Kalleş', 'Hain', 'Komşu', 'Genç'])} {NAMES[group]} yine oraya geldi."
        for group in groups
    ]
    places = " ve ".join(draw.sample(WORDS, 6))
    return " ".join([*said, f"Belediye bu hafta {places} için yeni bir karar aldı."])


def labels(draw):
    pairs = [
        {"group": group, "category": category}
        for group in [*NAMES, None]
        for category in ("insult", "enmity", None)
        if group or category
    ]
    hateful = {"hateful": True, "findings": draw.sample(pairs, draw.randrange(4))}
    return draw.choice([hateful, {"hateful": False}, {"votes": [True, False]}, {}])


@pytest.fixture
def filled(archive, settings):
    """Articles of every kind, from January to April 2025. Their labels come after their scores."""
    settings.MERCEK_RANDOM_SHARE = 0.4
    draw = Random(1)
    stories = [invented(draw) for _ in range(90)]
    rows = [
        {
            "text": draw.choice(stories),
            "title": f"Haber {number}",
            "date": date(2025, 1, 1) + timedelta(draw.randrange(115)) if number % 12 else None,
            "author": draw.choice(["Ali Işık", "Zeynep Su", ""]),
            "type": draw.choice(["news", "column", ""]),
            **draw.choice(OUTLETS),
        }
        for number in range(200)
    ]
    take_in([Incoming.model_validate(row) for row in rows[20:]])
    take_in([Incoming.model_validate(row | labels(draw)) for row in rows])
