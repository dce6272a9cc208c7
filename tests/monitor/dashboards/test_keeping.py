"""The facts in memory against the database, whoever writes to it and however."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from django.conf import settings
from django.core.management import call_command
from django.db import connection, transaction

from annotation.models import Decision, Finding, QueueItem
from crawler.ingest import remove
from crawler.models import Article, NamedGroup, Outlet, TargetGroup
from monitor.dashboards import keeping, triggers
from monitor.dashboards.changelog import changed_since, end_of_log
from monitor.dashboards.facts import Facts
from monitor.dashboards.keeping import Keeper, current_facts
from monitor.dashboards.models import Change, PatternSearch, PatternUse
from monitor.dashboards.reading import read_all
from monitor.dashboards.selection import Selection
from monitor.detection.models import PredictedGroup, Prediction
from tests.press import HARMLESS, HOSTILE, store


def spelled(facts: Facts):
    """Free of the order in which rows and words were met."""

    def rows(columns):
        words = {name: v.words for name, v in facts.vocabularies.items()}
        lists = [
            [words[n][c] for c in cs] if n in words else cs.tolist() for n, cs in columns.items()
        ]
        return list(zip(*lists, strict=True))

    articles = {pk: row for pk, row in enumerate(rows(facts.articles)) if row[0]}
    return articles, {table: sorted(rows(columns)) for table, columns in facts.links.items()}


@pytest.fixture
def full_reads(monkeypatch):
    reads = []
    monkeypatch.setattr(keeping, "read_all", lambda: reads.append(1) or read_all())
    return reads


def test_every_kind_of_write_is_followed_without_reading_all_again(archive, full_reads):
    flagged = store(HOSTILE, outlet="Dere", date="2025-01-06")
    store(
        HOSTILE, outlet="Çınar", hateful=True, findings=[{"group": "greek", "category": "insult"}]
    )
    other = store(HARMLESS)
    roma = TargetGroup.objects.get(slug="roma")
    before = spelled(current_facts())
    full_reads.clear()
    for write in [
        lambda: store(HOSTILE, title="Yeni"),
        lambda: Article.objects.update(outlet=Outlet.objects.last()),
        lambda: Article.objects.update(date="2025-02-02"),
        lambda: Article.objects.update(scope="local"),
        lambda: Article.objects.update(type="column"),
        lambda: Article.objects.update(cluster="one"),
        lambda: connection.cursor().execute("UPDATE crawler_article SET author = 'Ali Su'"),
        lambda: NamedGroup.objects.filter(article=other).delete(),
        lambda: NamedGroup.objects.filter(article=flagged).update(group=roma),
        lambda: NamedGroup.objects.filter(article=flagged).update(article=other),
        lambda: Finding.objects.update(category=None),
        lambda: Finding.objects.update(group=roma),
        lambda: PredictedGroup.objects.update(group=roma),
        lambda: PredictedGroup.objects.update(flagged=False),
        lambda: PatternUse.objects.update(pattern="başka"),
        lambda: PatternSearch.objects.update(lexicon="older"),
        lambda: QueueItem.objects.update(reason="random"),
        lambda: QueueItem.objects.update(blind=True),
        lambda: QueueItem.objects.update(state="review"),
        lambda: Prediction.objects.update(flagged=False),
        lambda: Decision.objects.update(verdict="not_hateful"),
        lambda: Decision.objects.update(current=False),
        lambda: QueueItem.objects.all().delete(),
        lambda: remove([flagged.id]),
    ]:
        write()
        now = spelled(current_facts())
        assert now != before
        assert now == spelled(read_all())
        before = now
    assert not full_reads


def test_what_was_rolled_back_is_forgotten_though_its_ids_come_again(archive):
    with transaction.atomic():
        store(author="Ali Su")
        assert Selection(author="Ali Su").ids()
        transaction.set_rollback(True)
    article = store(author="Can Su")
    assert (Selection(author="Ali Su").ids(), Selection(author="Can Su").ids()) == (
        [],
        [article.id],
    )


def test_a_new_process_starts_from_the_file_and_catches_up(archive, full_reads):
    store(HOSTILE, author="Ali Su")
    (settings.MERCEK_HOME / keeping.FILE_NAME).unlink(missing_ok=True)
    Keeper().current()
    store(HARMLESS, author="Can Su")
    assert spelled(Keeper().current()) == spelled(read_all())
    assert len(full_reads) == 1


@pytest.mark.parametrize("kept", [0, 3, 900])
def test_a_damaged_file_is_replaced(archive, kept):
    store(HOSTILE)
    Keeper().current()
    path = settings.MERCEK_HOME / keeping.FILE_NAME
    path.write_bytes(path.read_bytes()[:kept])
    assert spelled(Keeper().current()) == spelled(read_all())
    assert path.stat().st_size > 900


def test_the_log_is_bounded_and_a_reader_too_far_behind_reads_all(archive, monkeypatch):
    monkeypatch.setattr(triggers, "KEPT", 100)
    triggers.remove_triggers(plan=["a migration"])
    triggers.install_triggers()
    first, second = store(HOSTILE), store(HARMLESS)
    current_facts()
    Article.objects.filter(id=first.id).update(author="Ali Su")
    statement = f"UPDATE crawler_article SET type = %s WHERE id = {second.id}"
    connection.cursor().executemany(statement, [[str(n)] for n in range(3000)])
    assert Change.objects.count() <= 1100
    assert not Change.objects.filter(article=first.id).exists()
    assert Selection(author="Ali Su").ids() == [first.id]


def test_an_entry_that_commits_late_is_not_missed(archive):
    start = Change.objects.latest("id").id
    Change.objects.create(id=start + 2, article=22, token=1)
    bookmark = end_of_log()
    Change.objects.create(id=start + 1, article=11, token=1)
    changed, bookmark = changed_since(bookmark)
    assert changed == {11}
    assert bookmark == ((start + 2, 1), frozenset())


def test_readers_in_other_threads_see_what_is_committed(archive, transactional_db):
    def read():
        try:
            return len(Selection().ids())
        finally:
            connection.close()

    with ThreadPoolExecutor(3) as pool:
        for stored in range(1, 5):
            racing = [pool.submit(read) for _ in range(2)]
            store(title=str(stored))
            assert pool.submit(read).result() == stored
            assert {reader.result() for reader in racing} <= {stored - 1, stored}


def test_a_command_with_nothing_to_migrate_leaves_the_log_alone(archive):
    store()
    bookmark = end_of_log()
    call_command("migrate", verbosity=0, skip_checks=True)
    assert changed_since(bookmark) == (set(), bookmark)


def test_a_lost_trigger_is_put_back_and_what_it_missed_is_read(archive):
    article = store()
    current_facts()
    connection.cursor().execute("DROP TRIGGER log_crawler_article_changed")
    Article.objects.update(author="Ali Su")
    triggers.install_triggers()
    assert Selection(author="Ali Su").ids() == [article.id]
