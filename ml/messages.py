"""Words for the user, kept as a template and its values so that the site can translate them."""

from collections.abc import Callable
from typing import TypeAlias

Progress: TypeAlias = Callable[[str, int, int], None]
"""Called with a stage (marked by `gettext_noop`), the steps done and their total, 0 if unknown."""


def no_progress(stage: str, done: int, total: int) -> None:
    """The `Progress` for callers that nobody watches."""


def gettext_noop(text: str) -> str:
    """Mark English text for the translation catalogue."""
    return text


class UserError(Exception):
    """A failure that the user can mend: one line with its cause and what to do.

    The template is a literal with `%(name)s` fields, which the catalogue picks up.
    """

    def __init__(self, template: str, /, **values: object) -> None:
        super().__init__(template)
        self.template = template
        self.values = {name: " ".join(str(value).split()) for name, value in values.items()}

    def __str__(self) -> str:
        return self.template % self.values
