"""The news sites that come with Mercek, for an admin to choose from."""

import tomllib
from importlib.resources import files

from crawler.models import Source

QUIET_DAYS = 2


def offered_sites() -> list[Source]:
    """Those that are no source yet, unsaved."""
    listed = tomllib.loads((files("crawler") / "data" / "news_sites.toml").read_text("utf-8"))
    taken = set(Source.objects.values_list("name", flat=True))
    return [
        Source(
            kind=Source.Kind.SITE,
            name=site["name"],
            news_feeds="\n".join(site["feeds"]),
            column_feeds="\n".join(site.get("column_feeds", [])),
            quiet_days=QUIET_DAYS,
        )
        for site in listed["sites"]
        if site["name"] not in taken
    ]
