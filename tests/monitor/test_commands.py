"""`mercek` as a user runs it."""

import json
import os
import signal
import socket
import sqlite3
import stat
from contextlib import closing
from urllib.request import urlopen

import pytest

from tests.press import HOSTILE, write_rows
from tests.processes import descendants, is_alive, mercek, serving, wait_until


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    return tmp_path_factory.mktemp("commands") / "home"


def test_a_first_command_makes_its_own_private_folder_and_database(tmp_path):
    result = mercek(tmp_path / "new", "agreement", "--json")
    assert json.loads(result.stdout).items() >= {"n": 0, "cohen_kappa": None}.items()
    assert result.stderr == ""
    for path in (tmp_path / "new", tmp_path / "new" / "secret-key"):
        assert stat.S_IMODE(path.stat().st_mode) & 0o077 == 0


@pytest.mark.parametrize(
    ("arguments", "variables", "cause"),
    [
        (["import_articles", "missing.jsonl"], {}, "There is no file missing.jsonl"),
        (["import_articles"], {}, "required: PATH"),
        (["train"], {}, "Label more articles"),
        (["crawl"], {}, "no source to crawl"),
        (["fly"], {}, "no command fly"),
        (["serve", "--host", "0.0.0.0"], {}, "set MERCEK_URL"),
        (["serve"], {"MERCEK_URL": "example.org"}, "Set MERCEK_URL"),
        (["agreement"], {"MERCEK_BLIND_SHARE": "10%"}, "MERCEK_BLIND_SHARE"),
        (["agreement"], {"MERCEK_HOME": os.devnull}, "Set MERCEK_HOME"),
    ],
)
def test_a_failure_is_one_line_that_names_the_cause(home, arguments, variables, cause):
    result = mercek(home, *arguments, **variables)
    assert (result.returncode, result.stdout) == (1, "")
    [line] = result.stderr.splitlines()
    assert cause in line


@pytest.mark.parametrize("command", ["serve", "demo"])
def test_a_port_in_use_is_one_line(home, command):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        result = mercek(home, command, "--port", taken.getsockname()[1])
    [line] = result.stderr.splitlines()
    assert result.returncode == 1
    assert "is in use" in line


def test_the_site_never_loads_torch(home):
    check = "import sys, monitor.urls; print({'torch', 'sklearn', 'scrapy'} & {*sys.modules})"
    assert mercek(home, "shell", "-v0", "-c", check).stdout.strip() == "set()"


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_no_process_outlives_the_server(home, number):
    with serving(home) as server:
        workers = descendants(server.process.pid)
        assert len(workers) == 4
        assert b"DEBUG" not in urlopen(f"{server.address}/login/").read()
        server.process.send_signal(number)
        assert server.process.wait(30) == (-number if number == signal.SIGKILL else 0)
        wait_until(lambda: not any(map(is_alive, workers)))


def test_a_job_is_finished_though_its_worker_and_its_process_are_killed(home, tmp_path):
    def job():
        with closing(sqlite3.connect(home / "mercek.sqlite3")) as database:
            return database.execute("SELECT state, attempt FROM jobs_job").fetchone()

    rows = [{"text": f"{HOSTILE} {number}"} for number in range(2000)]
    mercek(home, "import_articles", write_rows(tmp_path / "rows.jsonl", *rows))
    with serving(home) as server:
        assert "running already" in mercek(home, "serve", "--port", "0").stderr
        workers = descendants(server.process.pid)
        for worker in workers:
            os.kill(worker, signal.SIGKILL)
        mercek(home, "shell", "-c", "from monitor.jobs.board import post; post('reanalyse')")
        [process] = wait_until(
            lambda: [
                p for w in set(descendants(server.process.pid)) - {*workers} for p in descendants(w)
            ]
        )
        os.kill(process, signal.SIGKILL)
        wait_until(lambda: job() == ("done", 2))
