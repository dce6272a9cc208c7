"""Mercek's settings, in a data folder that goes away with the process."""

import os
from tempfile import TemporaryDirectory

_home = TemporaryDirectory(prefix="mercek-tests-")
for _name in [name for name in os.environ if name.startswith("MERCEK_")]:
    del os.environ[_name]
os.environ["MERCEK_HOME"] = _home.name
os.environ.pop("DATABASE_URL", None)  # the tests would replace that database
# Test models are too small to gain from threads.
os.environ["OMP_NUM_THREADS"] = "1"

from monitor.settings import *  # noqa: E402, F403
from monitor.settings import DATABASES  # noqa: E402

# The very file that `mercek` opens, so that tests and the processes they start share it.
DATABASES["default"]["TEST"] = {"NAME": DATABASES["default"]["NAME"]}
LANGUAGE_CODE = "en"
