"""The labelled articles as a data set for others: the splits, every vote, and a data card."""

import secrets
from collections.abc import Iterable, Iterator
from functools import partial
from tempfile import TemporaryFile
from typing import IO

from django.db.models import Exists, OuterRef

from annotation.agreement import Scope
from annotation.models import Decision, QueueItem, Vote
from crawler.models import Article, Split
from monitor.detection.dataset import decided_in
from monitor.exports.card import Card
from monitor.exports.records import Entry, Row, entries, finding_record
from monitor.exports.streams import CHUNK_LENGTH, json_lines, zipped

UNRESOLVED = "unresolved"

# Naming what goes in keeps a new key of the records from slipping out.
_PUBLISHED = (
    *("title", "text", "outlet", "scope", "city", "type", "date", "page", "url", "language"),
    *("cluster", "groups", "hateful", "unreadable", "findings", "votes"),
)


def research_zip(ids: Iterable[int]) -> Iterator[bytes]:
    with TemporaryFile() as votes:
        yield from zipped(_DataSet(ids, votes).files(), huge=True)


class _DataSet:
    def __init__(self, ids: Iterable[int], votes: IO[bytes]) -> None:
        self._waiting = set(ids)
        self._votes = votes
        self._pairs = {pair.article: pair for pair in Scope().pairs()}
        self._reasons = dict(QueueItem.objects.values_list("article", "reason"))
        self._pseudonyms: dict[int | None, str | None] = {None: None}
        self._card = Card(selected=len(self._waiting))

    def files(self) -> Iterator[tuple[str, Iterable[bytes]]]:
        """Each is read to its end before the next is made, so the card counts what was written."""
        for split in Split.values:
            decided = decided_in(split).values_list("id", flat=True)
            yield f"{split}.jsonl", json_lines(self._records(split, decided))
        judged = Article.objects.filter(
            Exists(Vote.objects.filter(article=OuterRef("id"), undone_at=None))
            | Exists(Decision.objects.filter(article=OuterRef("id"), current=True))
        ).values_list("id", flat=True)
        yield f"{UNRESOLVED}.jsonl", json_lines(self._records(UNRESOLVED, judged))
        self._votes.seek(0)
        yield "votes.jsonl", iter(partial(self._votes.read, CHUNK_LENGTH), b"")
        yield "README.md", [self._card.markdown().encode()]
        yield "card.json", [self._card.json()]

    def _records(self, part: str, members: Iterable[int]) -> Iterator[Row]:
        for entry in entries(sorted(self._waiting.intersection(members))):
            # A decided article that no split took is a copy of a story in a later split.
            if entry.record["withheld"] or (entry.record["hateful"] is None) != (
                part == UNRESOLVED
            ):
                continue
            self._waiting.remove(entry.number)
            record = {
                "id": self._card.articles + 1,
                **{key: entry.record[key] for key in _PUBLISHED},
                "split": None if part == UNRESOLVED else part,
                "decided_by": entry.labels.origin or None,
                "queued_for": self._reasons.get(entry.number),
            }
            votes = list(self._votes_on(entry, record["id"]))
            self._votes.writelines(json_lines(votes))
            self._card.add(part, record, votes, self._pairs.get(entry.number))
            yield record

    def _votes_on(self, entry: Entry, article: int) -> Iterator[Row]:
        pair = self._pairs.get(entry.number)
        for vote in entry.labels.votes:
            yield {
                "article": article,
                "coder": self._pseudonym(vote.coder),
                "position": vote.position,
                "verdict": vote.verdict,
                "saw_suggestion": vote.suggested is not None,
                "paired": pair is not None and vote.id in (pair.first_vote, pair.second_vote),
                "findings": list(map(finding_record, entry.labels.findings_of(vote=vote.id))),
            }

    def _pseudonym(self, coder: int | None) -> str | None:
        """Drawn at random and stored nowhere, so no key leads back to the account."""
        if coder not in self._pseudonyms:
            self._pseudonyms[coder] = f"coder-{secrets.token_hex(5)}"
        return self._pseudonyms[coder]
