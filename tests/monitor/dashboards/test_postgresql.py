from pathlib import Path

from django.core.management import call_command
from django.db import connection, connections

from monitor.dashboards import keeping
from monitor.dashboards.counts import Counts
from monitor.dashboards.selection import Selection
from tests.postgresql import throw_away_server
from tests.press import HARMLESS, HOSTILE, store
from tests.processes import mercek


def overtake_a_slow_writer():
    call_command("migrate", verbosity=0)
    slow = store(HARMLESS, date="2025-01-06")
    assert Selection().ids() == [slow.id]
    del keeping.read_all  # from here on the log must do

    other = connections.create_connection("default")
    other.set_autocommit(False)
    other.cursor().execute("UPDATE crawler_article SET author = 'Ali Su' WHERE id = %s", [slow.id])
    store(HOSTILE, date="2025-01-07", hateful=True, findings=[{"group": "greek"}])
    call_command("migrate", verbosity=0)
    assert Counts(Selection(group="greek")).series("day").rows[1].confirmed == 1
    assert Selection(author="Ali Su").ids() == []
    other.commit()
    assert Selection(author="Ali Su").ids() == [slow.id]
    print(connection.vendor)


def test_on_postgresql_a_write_that_commits_after_a_later_one_is_counted(tmp_path):
    script = "import tests.monitor.dashboards.test_postgresql as t; t.overtake_a_slow_writer()"
    root = str(Path(__file__).parents[3])
    with throw_away_server() as url:
        result = mercek(tmp_path, "shell", "-v0", "-c", script, DATABASE_URL=url, PYTHONPATH=root)
    assert result.stdout == "postgresql\n", result.stderr
