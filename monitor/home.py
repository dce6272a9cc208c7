"""The one folder that holds everything an installation stores."""

import os
import secrets
from pathlib import Path

from filelock import FileLock
from platformdirs import user_data_path

from ml.messages import UserError


def make_home() -> Path:
    """The data folder. A new one is for its owner's eyes alone."""
    home = Path(os.environ.get("MERCEK_HOME") or user_data_path("mercek")).expanduser().resolve()
    try:
        home.mkdir(mode=0o700, parents=True, exist_ok=True)
        (home / "secret-key").touch(mode=0o600)
    except OSError as error:
        raise UserError(
            "Mercek can't keep its data in %(folder)s (%(cause)s). "
            "Set MERCEK_HOME to a folder that you may write to.",
            folder=home,
            cause=error.strerror,
        ) from None
    return home


def secret_key(home: Path) -> str:
    """This installation's key, made on first use."""
    file = home / "secret-key"
    with FileLock(home / "secret-key.lock"):
        if not file.read_text():
            file.write_text(secrets.token_urlsafe(50))
        return file.read_text()
