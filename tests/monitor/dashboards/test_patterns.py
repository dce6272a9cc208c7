from crawler.models import Pattern
from monitor.dashboards import patterns
from monitor.dashboards.counts import Counts
from monitor.dashboards.models import PatternSearch
from monitor.dashboards.selection import Selection
from monitor.jobs.models import Job
from tests.press import HARMLESS, HOSTILE, store

TWO = "Kalleş Yunan yine sözünü tutmadı. Sonra pazar kuruldu. Hain Ermeni de oradaydı."


def counted(measure, dimension="pattern", **filters):
    return {r.key: getattr(r, measure) for r in Counts(Selection(**filters)).by(dimension).rows}


def test_pre_labelling_records_the_patterns_of_flagged_articles_alone(archive):
    store(HOSTILE)
    store(HARMLESS)
    assert counted("flagged") == {"kalleş": 1}
    assert PatternSearch.objects.count() == 1


def test_a_pattern_counts_against_its_own_group_only(archive):
    store(TWO)
    assert counted("flagged") == {"kalleş": 1, "hain": 1}
    assert counted("flagged", group="armenian") == {"hain": 1}
    assert counted("flagged", "group", pattern="hain") == {"armenian": 1, "greek": 0}
    assert Selection("flagged", group="greek", pattern="hain").ids() == []


def test_the_page_searches_a_few_confirmed_articles_itself_and_gives_an_example(analyst):
    store(HOSTILE, hateful=True)
    assert "<small>Kalleş Yunan</small>" in analyst.get("/dashboard/stories/").text
    assert counted("confirmed") == {"kalleş": 1}
    assert not Job.objects.exists()


def test_many_are_left_to_one_job_and_the_page_says_so(analyst, monkeypatch):
    monkeypatch.setattr(patterns, "WHILE_WAITING", 1)
    for title in ("Bir", "İki"):
        store(HOSTILE, title=title, hateful=True)
    for _ in range(2):
        assert "still to be searched: 2" in analyst.get("/dashboard/stories/").text
    assert Job.objects.get().kind == "patterns"
    assert patterns.search_archive(lambda *_: None) == {"articles": 2}
    assert "still to be searched" not in analyst.get("/dashboard/stories/").text


def test_imported_verdicts_are_searched_though_nobody_opens_the_page(archive, monkeypatch):
    monkeypatch.setattr(patterns, "WHILE_WAITING", 1)
    for title, jobs in (("Bir", 0), ("İki", 1)):
        store(HOSTILE, title=title, hateful=True)
        patterns.post_due_search()
        assert Job.objects.filter(kind="patterns").count() == jobs
    Job.objects.update(state=Job.State.CANCELLED)
    patterns.post_due_search()
    patterns.search_archive(lambda *_: None)
    Job.objects.update(state=Job.State.DONE)
    patterns.post_due_search()
    assert (Job.objects.count(), counted("confirmed")) == (1, {"kalleş": 2})


def test_a_changed_lexicon_is_caught_up_with(archive):
    store(HOSTILE)
    Pattern.objects.filter(text="kalleş").delete()
    patterns.catch_up()
    assert counted("flagged") == {}
