import pytest
from django.test import Client

from monitor.api.tokens import issue


@pytest.fixture
def program():
    """Makes a client with a person's token, no cookie, and the CSRF check that a server has."""

    def make(person):
        headers = {"Authorization": f"Bearer {issue(person.user, 'tests')}"}
        return Client(enforce_csrf_checks=True, headers=headers)

    return make


@pytest.fixture
def api(program, admin):
    return program(admin)
