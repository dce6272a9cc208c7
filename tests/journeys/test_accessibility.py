"""axe-core on the main pages of each role, with something on every one."""

import pytest
from axe_playwright_python.sync_playwright import Axe

from monitor.reports.models import Report
from tests.models import trained_version
from tests.press import GARBLED, HOSTILE, finding, store, vote

WCAG_AA = {
    "runOnly": ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"],
    "resultTypes": ["violations"],
}
PAGES = {
    "volunteer": "desk desk/history desk/limits guideline practice account",
    "analyst": "today alerts reports reports/new reports/{report} reports/{report}/examples "
    "dashboard/groups dashboard/groups/greek dashboard/stories "
    "dashboard articles/{article} review review/{article} agreement quarantine api account/tokens "
    "source-health add-address",
    "admin": "sources sources/new sources/offered "
    "people lexicon models models/{version} models/triage jobs",
}


@pytest.fixture
def ids(transactional_db, volunteer):
    article = store(HOSTILE, title="Pazar")
    vote(volunteer, "hateful", finding(article, "Kalleş Yunan"))
    store(HOSTILE, title="Kopya", outlet="Başka")
    store(title="Fidan", votes=[True, False])
    store(GARBLED)
    day = store(HOSTILE, date="2025-05-05", outlet="Başka", hateful=True).date
    report = Report.objects.create(since=day.replace(day=1), until=day)
    return {"article": article.id, "report": report.id, "version": trained_version().id}


def test_no_main_page_of_any_role_breaks_wcag_a_or_aa(ids, open_as, site, request):
    reports = {}
    for role, paths in PAGES.items():
        page = open_as(request.getfixturevalue(role), "/account/")
        for path in paths.format(**ids).split():
            assert page.goto(address := f"{site}/{path}/").ok, path
            assert page.url == address
            if (results := Axe().run(page, options=WCAG_AA)).violations_count:
                reports[path] = results.generate_report()
    assert not reports, "\n".join(f"{path}: {report}" for path, report in reports.items())
