"""Queries that are turned into SQL once, for the few that every vote runs.

The ORM takes ten to forty times as long to build one of these as SQLite takes to answer it.
"""

from functools import cached_property
from typing import Any, Generic, TypeVar

from django.db import connection, models
from django.db.models import Expression, QuerySet

M = TypeVar("M", bound=models.Model)


class Slot(Expression):
    """Stands in a query for a value that is given each time it runs."""

    def __init__(self, name: str, output_field: models.Field[Any, Any] | None = None) -> None:
        super().__init__(output_field or models.BigIntegerField())
        self.name = name

    def as_sql(self, compiler: object, connection: object) -> tuple[str, tuple[Any, ...]]:
        return "%s", (self,)


class Prepared(Generic[M]):
    def __init__(self, query: QuerySet[M, Any]) -> None:
        self._query = query

    def objects(self, **values: object) -> list[M]:
        return list(self._query.model._default_manager.raw(*self._filled(values)))

    def rows(self, **values: object) -> list[tuple[Any, ...]]:
        """For a `values_list` of numbers and text, which need no converting."""
        with connection.cursor() as cursor:
            cursor.execute(*self._filled(values))
            return list(cursor.fetchall())

    @cached_property
    def _compiled(self) -> tuple[str, tuple[Any, ...]]:
        return self._query.query.chain().sql_with_params()

    def _filled(self, values: dict[str, object]) -> tuple[str, list[Any]]:
        sql, parameters = self._compiled
        return sql, [
            p.output_field.get_db_prep_value(values[p.name], connection)
            if isinstance(p, Slot)
            else p
            for p in parameters
        ]
