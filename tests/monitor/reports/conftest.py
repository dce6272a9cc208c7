from datetime import date

import pytest

from monitor.reports.models import Report
from tests.newsroom import quarter_of_hate


@pytest.fixture
def articles(archive):
    return quarter_of_hate()


@pytest.fixture
def report(articles):
    return Report.objects.create(since=date(2025, 4, 1), until=date(2025, 6, 30))
