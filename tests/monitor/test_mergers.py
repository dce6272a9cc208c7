from datetime import date

import pytest
from django.urls import reverse

from monitor.alerts.checking import raise_alerts
from monitor.alerts.models import Alert
from monitor.reports.changes import changes_since
from monitor.reports.models import Report
from monitor.reports.publishing import edition, new_draft, publish
from monitor.search.models import SavedSearch
from tests.press import HOSTILE, store

DAY = date(2025, 5, 5)


@pytest.fixture
def papers(archive):
    return [store(HOSTILE, outlet=name, date=DAY, hateful=True) for name in ("Kale", "Liman")]


def merge(admin, old, kept):
    address = reverse("merge_outlet", args=[old.outlet_id], query={"into": kept.outlet_id})
    assert "The outlets are merged" in admin.post(address, follow=True).text


def test_reports_follow_their_outlet_and_a_published_one_stays_as_it_was(papers, admin):
    old, kept = papers
    report = Report.objects.create(since=DAY, until=DAY, filters={"outlet": str(old.outlet_id)})
    draft = new_draft(report)
    publish(report, by=None)
    frozen = edition(report, "en")
    merge(admin, old, kept)
    report, draft = (Report.objects.get(id=r.id) for r in (report, draft))
    assert edition(draft, "en").subtitle.endswith("Outlet: Liman")
    assert edition(report, "en") == frozen
    assert changes_since(report, "en").confirmed == [kept.id]


def test_a_saved_search_follows_its_outlet_and_tells_no_hit_twice(papers, admin):
    old, kept = papers
    SavedSearch.objects.create(
        owner=admin.user, name="Kale", parameters=f"q=kalleş&outlet={old.outlet_id}"
    )
    told = store(HOSTILE, title="Yeni", outlet="Kale")
    raise_alerts()
    merge(admin, old, kept)
    assert set(SavedSearch.objects.get().selection().ids()) == {old.id, kept.id, told.id}
    raise_alerts()
    assert Alert.objects.get().hits == [told.id, kept.id]
