"""The triggers that fill the change log. Unlike signals, they see bulk writes and raw SQL too."""

from collections.abc import Iterator, Sequence

from django.db import connection, transaction

from monitor.dashboards.models import Change

KEPT = 200_000
"""The log's length. A reader that is further behind reads all articles again."""

_WATCHED = {
    "crawler_article": ("id", "date", "outlet_id", "scope", "type", "author", "cluster"),
    "crawler_namedgroup": ("article_id", "group_id"),
    "annotation_queueitem": ("article_id", "reason", "state", "blind"),
    "annotation_decision": ("article_id", "verdict", "current", "origin"),
    "annotation_vote": ("article_id",),
    "annotation_finding": ("article_id", "decision_id", "group_id", "category_id", "in_title"),
    "detection_prediction": ("article_id", "flagged"),
    "detection_predictedgroup": ("article_id", "group_id", "flagged"),
    "dashboards_patternsearch": ("article_id", "lexicon"),
    "dashboards_patternuse": ("article_id", "group_id", "pattern"),
}
"""The columns that `reading` reads. The first of each table holds the article's id."""

_LOG = Change._meta.db_table
_PREFIX = "log_"
_INSTALLED = {
    "sqlite": "SELECT name FROM sqlite_master WHERE type = 'trigger'",
    "postgresql": "SELECT tgname FROM pg_trigger",
}
_RANDOM = {"sqlite": "random()", "postgresql": "(random() * 9e18)::bigint"}


def install_triggers(**_signal: object) -> None:
    """Every command runs this, so it writes nothing where they are in place."""
    if not {_LOG, *_WATCHED} <= set(connection.introspection.table_names()) or _are_in_place():
        return
    with transaction.atomic(), connection.cursor() as cursor:
        _drop()
        for name, event, body, condition in _triggers():
            for statement in _creation(_PREFIX + name, event, body, condition):
                cursor.execute(statement)
        cursor.execute(_entry("0"))  # readers start from an entry, and 0 is no article


def remove_triggers(plan: Sequence[object], **_signal: object) -> None:
    """SQLite rebuilds a table to alter it, which loses some triggers and trips over others."""
    if plan and _LOG in connection.introspection.table_names():
        _drop()


def _are_in_place() -> bool:
    with connection.cursor() as cursor:
        cursor.execute(_INSTALLED[connection.vendor])
        installed = {name for (name,) in cursor.fetchall()}
    return {_PREFIX + name for name, *_ in _triggers()} <= installed and Change.objects.exists()


def _triggers() -> Iterator[tuple[str, str, str, str]]:
    for table, columns in _WATCHED.items():
        listed = ", ".join(map(connection.ops.quote_name, columns))
        old, new = f"OLD.{columns[0]}", f"NEW.{columns[0]}"
        yield f"{table}_added", f"INSERT ON {table}", _entry(new), "TRUE"
        yield f"{table}_changed", f"UPDATE OF {listed} ON {table}", _entry(new), "TRUE"
        yield f"{table}_moved", f"UPDATE OF {columns[0]} ON {table}", _entry(old), f"{old} <> {new}"
        yield f"{table}_removed", f"DELETE ON {table}", _entry(old), "TRUE"
    trimming = f"DELETE FROM {_LOG} WHERE id <= NEW.id - {KEPT}"  # noqa: S608
    yield "trimmed", f"INSERT ON {_LOG}", trimming, "NEW.id % 1000 = 0"


def _entry(article: str) -> str:
    return f"INSERT INTO {_LOG} (article, token) VALUES ({article}, {_RANDOM[connection.vendor]})"  # noqa: S608


def _creation(name: str, event: str, body: str, condition: str) -> list[str]:
    head = f"CREATE TRIGGER {name} AFTER {event} FOR EACH ROW WHEN ({condition})"
    if connection.vendor == "sqlite":
        return [f"{head} BEGIN {body}; END"]
    function = f"RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN {body}; RETURN NULL; END $$"
    return [f"CREATE FUNCTION {name}() {function}", f"{head} EXECUTE FUNCTION {name}()"]


def _drop() -> None:
    """The log goes too: it can't vouch for a time without triggers, so readers must start over."""
    sqlite = connection.vendor == "sqlite"
    statement = "DROP TRIGGER IF EXISTS {}" if sqlite else "DROP FUNCTION IF EXISTS {} CASCADE"
    with connection.cursor() as cursor:
        for name, *_ in _triggers():
            cursor.execute(statement.format(_PREFIX + name))
    Change.objects.all().delete()
