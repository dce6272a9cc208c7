"""Reading a request's plain values, and telling its sender what went wrong."""

from collections.abc import Iterator
from contextlib import contextmanager

from django import forms
from django.contrib import messages
from django.core.exceptions import BadRequest, ValidationError
from django.http import HttpRequest

from annotation.wording import explained
from ml.messages import UserError

_NUMBER = forms.IntegerField(required=False, min_value=1)


def user_id(request: HttpRequest) -> int:
    assert request.user.pk
    return request.user.pk


def posted_number(request: HttpRequest, name: str) -> int | None:
    """A number that the page itself put in the form, so anything else is a bad request."""
    try:
        number: int | None = _NUMBER.clean(request.POST.get(name))
    except ValidationError:
        raise BadRequest from None
    return number


@contextmanager
def telling(request: HttpRequest) -> Iterator[None]:
    """Leave the block at a `UserError`, and show it on the next page."""
    try:
        yield
    except UserError as error:
        messages.error(request, explained(error))
