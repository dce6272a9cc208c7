"""A small archive whose figures can be counted by hand, for the tests of reports."""

from crawler.models import Article
from crawler.records import Incoming
from monitor.intake.pipeline import take_in
from tests.press import HOSTILE

INSULT = "Suriyeliler mahalleyi kirletiyor"


def quarter_of_hate():
    """April to June 2025: 15 collected, 13 read, and 5 confirmed with 6 findings.

    Kale has 3 against Syrians, and Liman 1 against Syrians and 1 against Greeks. One more is
    flagged. The quarter before has 1 confirmed of 40 read. Gives the articles by their ids.
    """
    rows = [
        _hateful("kale-1", "Kale", "2025-04-01", "insult", "enmity", votes=[True, True]),
        _hateful("kale-2", "Kale", "2025-05-10", "insult", votes=[True, True]),
        _hateful("kale-3", "Kale", "2025-06-30", "insult", votes=[True, False]),
        _hateful("liman-1", "Liman", "2025-05-11", "enmity"),
        _hateful("liman-2", "Liman", "2025-05-12", "insult", group="greek"),
        *(_plain(f"plain-{n}", "2025-05-20", hateful=False, votes=[False] * 2) for n in range(8)),
        _plain("unread", "2025-05-21"),
        {"id": "flagged", "date": "2025-05-22", "outlet": "Liman", "text": HOSTILE},
        _hateful("before", "Kale", "2025-03-31", "insult", votes=[False, True]),
        *(_plain(f"earlier-{n}", "2025-02-03", hateful=False) for n in range(39)),
        _hateful("after", "Liman", "2025-07-01", "insult"),
        _hateful("undated", "Liman", None, "insult"),
    ]
    take_in([Incoming.model_validate(row) for row in rows])
    return {article.external_id: article for article in Article.objects.all()}


def _plain(name, day, **fields):
    text = f"Suriyeli öğrenciler fidan dikti, {name}."
    return {"id": name, "date": day, "outlet": "Ova", "type": "news", "text": text, **fields}


def _hateful(name, outlet, day, *categories, group="syrian", **fields):
    words = INSULT if group == "syrian" else "Yunanlar denizi kirletiyor"
    findings = [{"group": group, "category": c, "start": 0, "end": len(words)} for c in categories]
    return {
        "id": name,
        "date": day,
        "outlet": outlet,
        "title": f"Başlık {name}",
        "type": "column",
        "text": f"{words}, diye yazdı {name}.",
        "hateful": True,
        "findings": findings,
        **fields,
    }
