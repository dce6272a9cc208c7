from itertools import count

import pytest

from monitor.intake.importing import Importer
from tests.press import write_rows


@pytest.fixture
def bring(archive, tmp_path):
    """Imports records as the command does, and gives the upload."""
    names = count(1)

    def bring(*rows):
        importer = Importer()
        importer.read([write_rows(tmp_path / f"{next(names)}.jsonl", *rows)])
        return importer.upload

    return bring
