"""Invented articles, and the short ways in which tests store and judge them."""

import json

from crawler.duplicates import fingerprints
from crawler.models import Article
from crawler.records import Incoming
from monitor.demo.samples import samples
from monitor.intake.pipeline import take_in

HARMLESS = "Suriyeli öğrenciler okulun bahçesine fidan dikti. Veliler de onlara yardım etti."
HOSTILE = "Bu hafta pazar yine kalabalıktı. Kalleş Yunan yine sözünü tutmadı."
NO_GROUP = "Belediye parktaki eski bankları yeniledi. Çalışma iki gün sürdü."
GARBLED = next(sample.text for sample in samples() if sample.id == "nh-014")


def store(text=HARMLESS, **fields):
    record = Incoming.model_validate({"text": text, **fields})
    take_in([record])
    return Article.objects.get(fingerprint=fingerprints([record])[0])


def finding(article, words, group="greek", category="insult"):
    start = article.text.index(words)
    return {"group": group, "category": category, "passages": [[start, start + len(words)]]}


def handed(client):
    """The desk's page, whose context has the article."""
    return client.get("/desk/")


def vote(client, verdict, *findings, page=None):
    handout = (page or handed(client)).context["handout"]
    form = {"handout": handout, "verdict": verdict, "findings": json.dumps(findings)}
    return client.post("/desk/", form)


def decide(client, article, verdict, *findings, replacing=""):
    form = {"verdict": verdict, "findings": json.dumps(findings), "replacing": replacing}
    return client.post(f"/review/{article.id}/", form, follow=True)


def decision(article):
    return article.decisions.filter(current=True).values_list("verdict", flat=True).first()


def write_rows(path, *rows):
    path.write_text("".join(json.dumps(row, ensure_ascii=False) + "\n" for row in rows), "utf-8")
    return path
