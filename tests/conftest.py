import signal
from pathlib import Path

import pytest
from django.test import Client
from django.utils import translation

from monitor.accounts.models import User

# A shell starts background jobs with Ctrl-C ignored, and the tested commands would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(autouse=True)
def _no_language_left_over():
    """A request leaves its language active in the thread."""
    translation.deactivate()


@pytest.fixture(scope="session")
def shared_data():
    """The public data sets, which may not be shipped and so lie beside the checkout."""
    folder = Path(__file__).parents[2] / "shared" / "data"
    if not folder.is_dir():
        pytest.skip("../shared/data is absent")
    return folder


@pytest.fixture(scope="session")
def django_db_modify_db_settings():
    """Each test process has its own data folder, so its database needs no other name."""


@pytest.fixture
def archive(db, settings):
    """An empty archive that draws nothing at random, unless the test raises a share."""
    settings.MERCEK_BLIND_SHARE = settings.MERCEK_RANDOM_SHARE = 0
    settings.PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]


@pytest.fixture
def blind(archive, settings):
    settings.MERCEK_BLIND_SHARE = 1


@pytest.fixture
def person(archive):
    """Makes a client that is logged in with a role. Its `user` is the account."""

    def make(name, role="volunteer"):
        client = Client()
        client.user = User.objects.create_user(name)
        client.user.give_role(role)
        client.force_login(client.user)
        return client

    return make


@pytest.fixture
def volunteer(person):
    return person("first")


@pytest.fixture
def second_volunteer(person):
    return person("second")


@pytest.fixture
def analyst(person):
    return person("analyst", "analyst")


@pytest.fixture
def admin(person):
    return person("admin", "admin")
