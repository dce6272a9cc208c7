"""Making the database ready for a command."""

from django.conf import settings
from django.core.management import call_command
from django.db import DatabaseError
from filelock import FileLock

from ml.messages import UserError


def migrate() -> None:
    """Create or upgrade the database. Two commands that start together take turns."""
    try:
        with FileLock(settings.MERCEK_HOME / "migrate.lock"):
            call_command("migrate", verbosity=0, interactive=False, skip_checks=True)
    except DatabaseError as error:
        raise UserError(
            "The database in %(folder)s can't be opened (%(cause)s). "
            "Check MERCEK_HOME and the disk.",
            folder=settings.MERCEK_HOME,
            cause=error,
        ) from None
