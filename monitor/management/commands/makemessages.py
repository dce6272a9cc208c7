"""`manage.py makemessages`, which also collects the words of `ml.messages.UserError`."""

from typing import Any

from django.core.management.commands import makemessages


class Command(makemessages.Command):
    xgettext_options = [*makemessages.Command.xgettext_options, "--keyword=UserError"]
    msgmerge_options = [*makemessages.Command.msgmerge_options, "--no-fuzzy-matching"]

    def handle(self, *args: Any, **options: Any) -> None:
        # These speak only to a terminal, and so only English.
        terminal = ["management", "cli.py", "home.py", "server.py", "settings.py"]
        ours = {
            "locale": ["tr"],
            "no_location": True,
            "no_obsolete": True,
            "ignore_patterns": ["benchmarks", "docs", "tests", "manage.py"]
            + [f"monitor/{name}*" for name in terminal]
            + ["ml/cli.py"],
        }
        super().handle(*args, **options | ours)
