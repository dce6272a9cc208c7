"""Recording the hostile patterns in flagged and confirmed articles, for the dashboards to count.

Pre-labelling records those of the articles that it flags. The rest are caught up with by a job, or
when a page wants them, so that no import and no decision waits for it.
"""

import hashlib
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from django.db import transaction
from django.db.models import Exists, OuterRef

from annotation.models import Decision, Verdict
from crawler.lexicon import current_lexicon
from crawler.models import Article, TargetGroup
from ml.lexicon import Lexicon
from ml.mentions import find_mentions
from ml.messages import Progress, gettext_noop
from ml.patterns import find_patterns
from monitor.dashboards.counts import Counts
from monitor.dashboards.facts import Facts, State
from monitor.dashboards.figures import Row, Table
from monitor.dashboards.keeping import current_facts
from monitor.dashboards.models import PatternSearch, PatternUse
from monitor.jobs.board import post
from monitor.jobs.models import Job

WHILE_WAITING = 20
"""A page searches this many articles itself, and leaves more to a job."""
_BATCH = 200


def record_patterns(articles: Sequence[Article], lexicon: Lexicon) -> None:
    if not articles:
        return
    groups, digest = dict(TargetGroup.objects.values_list("slug", "id")), _digest(lexicon)
    uses = {
        (article.id, groups[hit.group], hit.pattern): " ".join(text[hit.start : hit.end].split())
        for article in articles
        for text in (article.text, article.title)
        # The stored mentions lag behind a changed lexicon.
        for hit in find_patterns(text, find_mentions(text, lexicon), lexicon)
        if hit.family != "misleading" and hit.group in groups
    }
    with transaction.atomic():
        still_there = Article.objects.filter(id__in=[article.id for article in articles])
        ids = set(still_there.values_list("id", flat=True))
        PatternSearch.objects.bulk_create(
            [PatternSearch(article_id=pk, lexicon=digest) for pk in ids],
            update_conflicts=True,
            update_fields=["lexicon"],
            unique_fields=["article"],
        )
        PatternUse.objects.filter(article__in=ids).delete()
        PatternUse.objects.bulk_create(
            PatternUse(article_id=pk, group_id=group, pattern=line, words=words)
            for (pk, group, line), words in uses.items()
            if pk in ids
        )


def catch_up() -> int:
    """Search what is missing, or have a job do it. It returns how many are left to that job."""
    lexicon = current_lexicon()
    missing = _unsearched(current_facts(), lexicon)
    if len(missing) <= WHILE_WAITING:
        _search(missing, lexicon)
        return 0
    if not Job.objects.filter(kind="patterns", state__in=Job.UNFINISHED).exists():
        post("patterns")
    return len(missing)


def post_due_search() -> None:
    """After an import of verdicts. It asks the database, or the scheduler would hold the facts."""
    last = Job.objects.filter(kind="patterns").last()
    if last and last.state != Job.State.DONE:
        return  # one that failed or was cancelled would start for ever: a page may try again
    searched = PatternSearch.objects.filter(article=OuterRef("article"))
    confirmed = Decision.objects.filter(current=True, verdict=Verdict.HATEFUL)
    if confirmed.filter(~Exists(searched))[WHILE_WAITING:].exists():
        post("patterns")


def search_archive(progress: Progress) -> dict[str, object]:
    lexicon = current_lexicon()
    missing = _unsearched(current_facts(), lexicon)
    for done in range(0, len(missing), _BATCH):
        progress(gettext_noop("Finding patterns"), done, len(missing))
        _search(missing[done : done + _BATCH], lexicon)
    return {"articles": len(missing)}


def with_examples(table: Table, counts: Counts) -> Table:
    """A pattern's line is written for linguists, so each gets the words of its newest use."""

    def example(row: Row) -> str:
        measure = counts.measure if getattr(row, counts.measure) else "collected"
        ids = counts.sieve.ids(row.selection.but(measure=measure))[-1:].tolist()
        uses = PatternUse.objects.filter(article__in=ids, pattern=row.key)
        if row.selection.group:
            uses = uses.filter(group__slug=row.selection.group)
        return next(iter(uses.values_list("words", flat=True)), "")

    return replace(table, rows=[replace(row, note=example(row)) for row in table.rows])


def _search(ids: list[int], lexicon: Lexicon) -> None:
    record_patterns(list(Article.objects.filter(id__in=ids).only("title", "text")), lexicon)


def _unsearched(facts: Facts, lexicon: Lexicon) -> list[int]:
    current = facts.vocabularies["searched"].find(_digest(lexicon)) or -1
    wanted = facts.having(State.FLAGGED | State.CONFIRMED)
    missing: list[int] = wanted[facts.articles["searched"][wanted] != current].tolist()
    return missing


def _digest(lexicon: Lexicon) -> str:
    """Of what decides where patterns are found. A watch word or a group's name does not."""
    deciding: dict[str, Any] = {
        "patterns": True,
        "groups": {"__all__": {"slug", "spellings", "exceptions"}},
    }
    return hashlib.blake2b(
        lexicon.model_dump_json(include=deciding).encode(), digest_size=16
    ).hexdigest()
