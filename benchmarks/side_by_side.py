"""Mercek and Label Studio serving the same news, each with an analyst logged in."""

import json
import os
import shutil
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from benchmarks import desk_label_studio as label_studio
from benchmarks import desk_mercek as mercek
from benchmarks.desk import prepared
from benchmarks.desk_http import PASSWORD, Session
from benchmarks.year import records_of
from tests.processes import descendants, serving

_NAME = "benchmark"
_ANALYST = f"""
from monitor.accounts.models import User
if not User.objects.filter(username={_NAME!r}).exists():
    User.objects.create_user({_NAME!r}, password={PASSWORD!r}).give_role("analyst")
"""


class Tool(NamedTuple):
    session: Session
    process: int
    folder: Path


def add_analyst(home: Path) -> None:
    mercek.run(home, "shell", "-c", _ANALYST)


def analyst_at(address: str) -> Session:
    session = Session(address)
    session.submit("/login/", username=_NAME, password=PASSWORD)
    return session


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("data", type=Path, help="the folder with press/")
    parser.add_argument("--label-studio", type=Path, required=True, help="its executable")
    parser.add_argument("--work", type=Path, required=True, help="keeps the prepared databases")
    parser.add_argument("--articles", type=int, help="default: all")


@contextmanager
def both(options: Namespace) -> Iterator[tuple[Tool, Tool]]:
    """Each works in a copy of its prepared folder."""
    news = islice(records_of(options.data / "press/news.jsonl.gz"), options.articles)
    articles = [{"title": record.title, "text": record.text} for record in news]
    work, executable, size = options.work, options.label_studio, len(articles)
    work.mkdir(parents=True, exist_ok=True)
    home = prepared(work / f"news-{mercek.schema_version()}-{size}", partial(_prepare, articles))
    peer = prepared(
        work / f"news-label-studio-{size}",
        partial(label_studio.prepare, executable, articles, [_NAME]),
    )
    with ExitStack() as stack:
        scratch = Path(stack.enter_context(TemporaryDirectory(dir=work)))
        home, peer = (shutil.copytree(folder, scratch / folder.name) for folder in (home, peer))
        address = stack.enter_context(label_studio.serving(executable, peer))
        theirs = Tool(label_studio.log_in(address, _NAME), descendants(os.getpid())[0], peer)
        print(f"{size:,} articles, Label Studio {label_studio.version(address)}\n")
        server = stack.enter_context(serving(home))
        yield Tool(analyst_at(server.address), server.process.pid, home), theirs


def _prepare(articles: list[dict[str, str]], home: Path) -> None:
    news = home.with_name("news.jsonl")
    news.write_text("\n".join(map(json.dumps, articles)))
    mercek.run(home, "import_articles", news)
    add_analyst(home)
