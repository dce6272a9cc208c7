"""Search that knows Turkish. docs/search.md has the query language."""

from crawler.search.finding import matching

__all__ = ["matching"]
