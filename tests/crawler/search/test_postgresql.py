import json
import random
from pathlib import Path

from django.db import connection

from crawler.search import index, matching
from ml.turkish.words import words
from monitor.demo.samples import samples
from tests.postgresql import throw_away_server
from tests.processes import mercek
from tests.searches import ANSWERS, TEXTS, load

_THERE = """
import json
from django.core.management import call_command
from tests.crawler.search.test_postgresql import answers
call_command("migrate", verbosity=0)
call_command("migrate", verbosity=0)
print(json.dumps(answers()))
"""


def drawn_queries(texts):
    """Words, phrases and their combinations, out of the articles themselves."""
    draw = random.Random(0)
    for _ in range(60):
        run, other = (words(text) for _, text in draw.sample(texts, 2))
        at, word = draw.randrange(len(run) - 3), draw.choice(other)
        first, second, third = run[at : at + 3]
        yield from (first, f"{first[:3]}*", f'"{first} {second}"', f'"{first} {second} {third}"')
        yield from (f"{first} OR {word}", f"{first} -{word}", f"={first} {third}")


def answers():
    def ask(queries):
        return {query: " ".join(names[pk] for pk in matching(query)) for query in queries}

    names = load(TEXTS)
    known = ask(ANSWERS)
    demo = {str(n): (s.title, s.text) for n, s in enumerate(samples()) if len(words(s.text)) > 3}
    names |= load(demo)
    index.remove(list(names)[::7])
    drawn = ask(drawn_queries(list(demo.values())))
    return {"database": connection.vendor, "known": known, "drawn": drawn}


def test_postgresql_finds_what_sqlite_finds(archive, tmp_path):
    root = str(Path(__file__).parents[3])
    with throw_away_server() as url:
        result = mercek(tmp_path, "shell", "-v0", "-c", _THERE, DATABASE_URL=url, PYTHONPATH=root)
    assert result.returncode == 0, result.stderr
    there, here = json.loads(result.stdout), answers()
    assert (there["database"], here["database"]) == ("postgresql", "sqlite")
    assert there["known"] == ANSWERS
    assert there["drawn"] == here["drawn"]
    assert sum(map(bool, here["drawn"].values())) > 300


def test_an_address_of_another_database_is_refused(tmp_path):
    result = mercek(tmp_path, "search", "kitap", DATABASE_URL="mysql:///mercek")
    assert result.returncode
    assert "Set DATABASE_URL" in result.stderr
