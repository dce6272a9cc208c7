"""What went wrong in a crawl, kept so that each reader gets it in their own language."""

from typing import NamedTuple, Self

from django.utils.translation import gettext

from ml.messages import UserError


class Problem(NamedTuple):
    """JSON keeps it as a list, from which `Problem(*stored)` brings it back."""

    place: str
    """An address or a file, or nothing if the whole source is meant."""
    template: str
    values: dict[str, str]

    @classmethod
    def of(cls, error: UserError, place: str = "") -> Self:
        return cls(place, error.template, error.values)

    @property
    def error(self) -> UserError:
        return UserError(self.template, **self.values)

    @property
    def words(self) -> str:
        return gettext(self.template) % self.values

    def __str__(self) -> str:
        return f"{self.place}: {self.words}" if self.place else self.words
