"""A PostgreSQL server that lives for one test, and listens only on a socket in its own folder."""

import os
import shutil
import subprocess
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest


@contextmanager
def throw_away_server():
    """Gives a `DATABASE_URL`."""
    debian = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"))
    initdb = debian[-1] if debian else shutil.which("initdb")
    if not initdb:
        assert not os.environ.get("CI"), "CI must have PostgreSQL"
        pytest.skip("PostgreSQL is not installed")
    owner = "nobody" if os.geteuid() == 0 else None  # it refuses to run as root
    with TemporaryDirectory(prefix="pg-") as folder:
        if owner:
            shutil.chown(folder, owner)

        def run(program, *arguments):
            command = [Path(initdb).with_name(program), "-D", f"{folder}/data", *arguments]
            subprocess.run(command, user=owner, cwd=folder, check=True)

        run("initdb", "--no-sync", "--auth=trust", "-U", "mercek", "-E", "UTF8", "--locale=C")
        options = f"-F -k {folder} -c listen_addresses="
        run("pg_ctl", "start", "--wait", "-l", f"{folder}/log", "-o", options)
        try:
            yield f"postgresql://mercek@/{folder}/postgres"
        finally:
            run("pg_ctl", "stop", "--wait", "-m", "immediate")
