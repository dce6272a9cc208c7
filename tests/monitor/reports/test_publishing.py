import html
import re

import pytest
from django.utils import timezone

from crawler.models import Outlet, TargetGroup
from ml.messages import UserError
from monitor.reports.changes import changes_since
from monitor.reports.models import Report
from monitor.reports.publishing import edition, publish
from tests.press import HOSTILE, decide, finding, store, vote


@pytest.fixture
def published(report, articles):
    report.examples = [articles["kale-1"].id]
    report.save()
    publish(report, by=None)
    return report


def overturn(analyst, article):
    decide(analyst, article, "not_hateful", replacing=article.decisions.get().id)


def test_each_edition_has_the_names_of_its_own_language(published):
    turkish, english = (edition(published, code).model_dump_json() for code in ("tr", "en"))
    assert ("Suriyeliler (4)" in turkish, "Syrians" in turkish) == (True, False)
    assert ("Syrians (4)" in english, "Düşmanlık" in english) == (True, False)


def test_later_decisions_and_names_leave_a_published_report_alone(published, articles, analyst):
    address = f"/reports/{published.id}/download/?format=html"
    before = analyst.get(address).getvalue()
    overturn(analyst, articles["kale-1"])
    Outlet.objects.filter(name="Kale").update(name="Hisar")
    TargetGroup.objects.filter(slug="syrian").update(name_en="People from Syria")
    assert analyst.get(address).getvalue() == before
    assert b"Kale (3)" in before


def test_what_has_changed_since_is_shown(published, articles, analyst):
    assert "Nothing in it has changed" in analyst.get(published.get_absolute_url()).text
    overturn(analyst, articles["kale-1"])
    decide(analyst, articles["flagged"], "hateful", finding(articles["flagged"], "Kalleş Yunan"))
    changes = changes_since(published, "en")
    assert ("Hate speech by outlet", "Kale", "Confirmed articles", "3", "2") in changes.figures
    assert changes.confirmed == [articles["flagged"].id]
    assert changes.withdrawn == [e.article for e in changes.examples] == [articles["kale-1"].id]
    assert "See what has changed" in analyst.get(published.get_absolute_url()).text
    assert "No longer confirmed" in analyst.get(f"/reports/{published.id}/changes/").text


def test_a_new_name_or_another_periods_article_is_no_change(published):
    Outlet.objects.filter(name="Kale").update(name="Hisar")
    store(HOSTILE, date="2025-09-09", hateful=True)
    assert not changes_since(published, "en").exist


def test_a_published_report_refuses_every_edit_but_can_be_copied(published, articles, analyst):
    base, frozen = published.get_absolute_url(), Report.objects.values().get()
    for path, form in [
        ("edit/", {"since": "2025-01-01", "until": "2025-01-31"}),
        ("examples/", {"add": articles["kale-2"].id}),
        ("act/", {"action": "delete"}),
        ("act/", {"action": "publish"}),
    ]:
        assert "This report is published" in analyst.post(base + path, form, follow=True).text
    assert Report.objects.values().get() == frozen
    draft = analyst.post(base + "act/", {"action": "copy"}, follow=True).context["report"]
    assert (draft.published_at, draft.examples) == (None, published.examples)


def test_a_draft_that_was_edited_while_it_was_counted_is_not_published(report):
    Report.objects.get().save()
    with pytest.raises(UserError, match="Someone changed"):
        publish(report, by=None)
    assert Report.objects.get().published_at is None


def test_examples_are_added_ordered_and_removed_and_must_be_confirmed(report, articles, analyst):
    address = f"/reports/{report.id}/examples/"
    first, second, third = (articles[f"kale-{n}"].id for n in (1, 2, 3))
    for form in [{"add": pk} for pk in (first, second, third, third)]:
        analyst.post(address, form)
    analyst.post(address, {"raise": third})
    analyst.post(address, {"remove": first})
    refused = analyst.post(address, {"add": articles["flagged"].id}, follow=True)
    assert "is not among this report" in refused.text
    assert Report.objects.get().examples == [third, second]
    overturn(analyst, articles["kale-2"])
    assert "Examples left out" in analyst.get(report.get_absolute_url()).text


def test_no_volunteer_is_named(person, analyst):
    article = store(HOSTILE, date="2025-05-05")
    vote(person("zeynep.gonullu"), "hateful", finding(article, "Kalleş Yunan"))
    analyst.post(f"/review/{article.id}/", {"accept": article.votes.get().id})
    report = Report.objects.create(since=article.date, until=article.date, examples=[article.id])
    page = analyst.get(report.get_absolute_url()).text
    assert "“Kalleş Yunan”" in page
    assert "zeynep" not in page


def test_a_filter_that_is_gone_is_told_and_not_counted_as_zero(report, analyst):
    Report.objects.update(filters={"outlet": "9999"})
    page = analyst.get(report.get_absolute_url())
    assert "was removed" in page.text
    assert "document" not in page.context


@pytest.mark.parametrize(
    ("form", "fault"),
    [
        ({"since": "2025-02-01", "until": "2025-01-01"}, "ends before it starts"),
        ({"since": "1900-01-01", "until": "2025-01-01"}, "ten years at most"),
        ({"since": "0001-01-01", "until": "0001-01-02"}, "1800"),
        ({"since": "2025-01-01"}, "required"),
    ],
)
def test_a_period_that_makes_no_sense_is_refused(analyst, form, fault):
    assert fault in analyst.post("/reports/new/", form).text
    assert not Report.objects.exists()


def test_a_dashboard_starts_a_report_with_its_filters_and_names_those_left_out(articles, analyst):
    page = analyst.get("/dashboard/groups/syrian/?since=2025-04-01&type=column")
    [address] = re.findall(r'href="(/reports/new/[^"]*)"', page.text)
    page = analyst.get(html.unescape(address))
    offered = [page.context["form"][name].value() for name in ("since", "until", "group")]
    assert offered == ["2025-04-01", timezone.localdate(), "syrian"]
    assert "will differ from the dashboard's: Article type." in page.text


def test_the_analysts_words_stay_text(analyst):
    form = {"since": "2025-01-01", "until": "2025-01-31", "introduction_en": "<b>1</b>\r\n\r\n2"}
    page = analyst.post("/reports/new/", form, follow=True)
    assert "<p>&lt;b&gt;1&lt;/b&gt;</p>" in page.text
    assert "<p>2</p>" in page.text
