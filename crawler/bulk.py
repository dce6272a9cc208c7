"""Inserting many small rows, for which making model instances takes ten times as long."""

from collections.abc import Sequence

from django.db import connection, models


def insert_rows(
    model: type[models.Model], fields: Sequence[str], rows: Sequence[Sequence[int | bytes]]
) -> None:
    quote = connection.ops.quote_name
    columns = {field.name: quote(str(field.column)) for field in model._meta.fields}
    names, blanks = ", ".join(columns[name] for name in fields), ", ".join("%s" for _ in fields)
    statement = f"INSERT INTO {quote(model._meta.db_table)} ({names}) VALUES ({blanks})"  # noqa: S608
    with connection.cursor() as cursor:
        cursor.executemany(statement, rows)
