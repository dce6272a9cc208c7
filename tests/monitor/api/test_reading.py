"""Articles, search and statistics."""

import json
from collections import Counter
from datetime import date

import pytest

from crawler.models import Article
from monitor.api import shapes
from monitor.api.routes import articles
from monitor.demo.samples import samples
from monitor.exports.records import export
from monitor.intake.pipeline import take_in
from tests.press import HARMLESS, HOSTILE, finding, store, vote


@pytest.fixture
def filled(archive):
    records = [sample.record(date(2025, 6, 4)) for sample in samples()]
    take_in(records)
    return list(export(Article.objects.all()))


def pages(api, address):
    while address:
        page = api.get(address).json()
        yield from page["items"]
        address = page["next"]


def test_the_pages_of_a_list_hold_each_record_of_the_export_once(filled, api):
    items = sorted(pages(api, "/api/v1/articles?limit=70"), key=lambda item: item["mercek_id"])
    assert api.get(f"/api/v1/articles/{items[3]['mercek_id']}").json() == items[3]
    for item, record in zip(items, filled, strict=True):
        assert item == {"mercek_id": item["mercek_id"], "original_text": None, **record}
    assert set(items[0]) == set(shapes.Article.model_fields)


def test_filters_carry_over_to_the_next_page_and_to_a_file(filled, api):
    confirmed = {row["id"] for row in filled if row["hateful"]}
    query = "measure=confirmed&undated=0&sample=false&since=&group="
    assert {item["id"] for item in pages(api, f"/api/v1/articles?{query}&limit=7")} == confirmed
    lines = api.get(f"/api/v1/exports/jsonl?{query}").getvalue().splitlines()
    assert {json.loads(line)["id"] for line in lines} == confirmed
    beyond = api.get(f"/api/v1/articles?{query}&offset=900").json()
    assert beyond == {"count": len(confirmed), "next": None, "items": []}


def test_a_blind_article_shows_no_vote_passage_or_score(blind, api, volunteer):
    def answers():
        paths = ("articles", f"articles/{article.id}", "search?q=yunan", "exports/jsonl")
        return [api.get(f"/api/v1/{path}").getvalue() for path in (*paths, "statistics")]

    article = store(HOSTILE)
    before = answers()
    vote(volunteer, "hateful", finding(article, "Kalleş"))
    article.prediction.delete()
    assert answers() == before
    assert json.loads(before[1])["withheld"]


def test_search_knows_turkish_and_says_where_the_hits_are(api):
    store(HARMLESS)
    article = store("😀 <b>Ermenilerin</b> kilisesi onarıldı.", title="ERMENİ mahallesi")
    [result] = api.get("/api/v1/search", {"q": "ermeni -fidan"}).json()["items"]
    hits = [
        snippet["text"][hit["start"] : hit["end"]]
        for snippet in (result["title"], *result["snippets"])
        for hit in snippet["hits"]
    ]
    assert (result["mercek_id"], hits) == (article.id, ["ERMENİ", "Ermenilerin"])
    assert api.get("/api/v1/search", {"q": '"( OR -', "group": "syrian"}).status_code == 200


@pytest.mark.parametrize(("query", "count"), [(" ", 0), ("\0", 0), ("\0kitap", 1)])
def test_a_query_of_blanks_finds_nothing_and_a_nul_is_no_error(api, query, count):
    store("Yeni kitabı çıktı.")
    assert api.get("/api/v1/search", {"q": query}).json()["count"] == count


def test_an_outlet_is_known_by_every_spelling_that_an_import_knows(api):
    store(HARMLESS, outlet="Sahil Postası")
    store("Yeni kitabı çıktı.")
    assert api.get("/api/v1/articles", {"outlet": "SAHILPOSTASI gazetesi"}).json()["count"] == 1
    refusal = api.get("/api/v1/articles", {"outlet": "Sahil"}).json()["detail"]
    assert refusal == "outlet: There is no 'Sahil'. Use one of Sahil Postası, -."


def test_statistics_agree_with_a_recount_of_the_export(filled, api):
    confirmed = [row for row in filled if row["hateful"]]
    totals = api.get("/api/v1/statistics").json()["totals"]
    assert (totals["row"]["collected"], totals["row"]["confirmed"]) == (len(filled), len(confirmed))
    assert totals["confirmed"]["stories"] == len({row["cluster"] for row in confirmed})

    outlets = pages(api, "/api/v1/statistics/by/outlet?limit=3")
    assert +Counter({r["label"]: r["confirmed"] for r in outlets}) == Counter(
        row["outlet"] for row in confirmed
    )

    grid = api.get("/api/v1/statistics/by/group/category?unit=findings&limit=50").json()
    cells = {
        (row["key"], column["key"]): number
        for row, numbers in zip(grid["rows"], grid["numbers"], strict=True)
        for column, number in zip(grid["columns"], numbers, strict=True)
    }
    findings = Counter((f["group"], f["category"]) for row in confirmed for f in row["findings"])
    assert +Counter(cells) == findings

    months = api.get("/api/v1/statistics/series?step=month").json()["rows"]
    assert +Counter({row["key"][:7]: row["collected"] for row in months}) == Counter(
        row["date"][:7] for row in filled if row["date"]
    )


def test_a_rows_selection_lists_the_articles_that_it_counts(filled, api):
    row = api.get("/api/v1/statistics/by/group?since=2025-05-01").json()["items"][0]
    listed = api.get("/api/v1/articles", {**row["selection"], "measure": "confirmed"}).json()
    assert listed["count"] == row["confirmed"] > 0


def test_a_period_is_compared_with_an_earlier_one(api):
    for day in range(1, 21):
        store(f"{HOSTILE} {day}", outlet="Ses", date=f"2025-02-{day:02}", hateful=True)
        store(f"{HOSTILE} {day}", outlet="Yankı", date=f"2025-01-{day:02}", hateful=False)
    february = "/api/v1/statistics?since=2025-02-01&until=2025-02-28"
    summary = api.get(f"{february}&compare=previous").json()
    assert (summary["trend"], summary["totals"]["row"]["earlier"]["read"]) == ("rising", 20)
    assert api.get(february).json()["trend"] is None
    days = api.get(f"{february}&compare=days&earlier_since=2025-01-01&earlier_until=2025-01-05")
    assert days.json()["totals"]["row"]["earlier"]["read"] == 5
    assert api.get("/api/v1/statistics/stories").json()[0]["outlets"] == 2


def test_the_values_of_the_filters_can_be_looked_up(api):
    store(HARMLESS, outlet="Iğdır Sesi")
    [outlet] = pages(api, "/api/v1/outlets")
    assert api.get("/api/v1/articles", {"outlet": outlet["id"]}).json()["count"] == 1
    assert "syrian" in [group["slug"] for group in api.get("/api/v1/groups").json()]
    assert "insult" in [category["slug"] for category in api.get("/api/v1/categories").json()]
    assert api.get("/api/v1/me").json() == {"username": "admin", "role": "admin"}


HUGE = "9" * 30


@pytest.mark.parametrize(
    ("path", "status", "cause"),
    [
        ("articles?grup=syrian", 422, "grup: There is no such parameter. Use q, "),
        ("articles?group=syrian&group=greek", 422, "group: It takes one value"),
        ("articles?group=martian", 422, "group: There is no 'martian'"),
        ("articles?limit=201", 422, "limit: Input should be less than or equal to 200"),
        ("articles?since=03.02.2025", 422, "since: Input should be a valid date"),
        ("articles?since=2025-02-03&until=2025-01-01", 422, "until: The period ends before"),
        ("articles?author=%00", 422, "author: Null characters"),
        (f"articles?offset={HUGE}", 422, "offset: "),
        (f"articles/{HUGE}", 404, "There is no article"),
        (f"imports/{HUGE}", 404, "There is no import"),
        ("articles/first", 404, "There is no such address"),
        ("", 404, "There is no such address"),
        ("search", 422, "q: Field required"),
        ("exports/pdf", 404, "Use one of xlsx, csv"),
        ("statistics/by/colour", 404, "Use one of group, "),
        ("statistics/by/group/group", 422, "two different"),
        ("statistics?compare=year", 422, "It needs a period"),
        ("statistics?earlier_since=2025-01-01", 422, "Set it to `days`"),
        ("scores", 405, "takes only POST"),
    ],
)
def test_a_failure_is_one_english_line_that_names_the_cause(api, path, status, cause):
    response = api.get(f"/api/v1/{path}", headers={"Accept-Language": "tr"})
    assert response.status_code == status
    assert cause in response.json()["detail"]


@pytest.mark.parametrize("story", [0, 999, HUGE])
def test_an_unknown_story_breaks_nothing(api, story):
    store()
    response = api.get(f"/api/v1/articles?story={story}")
    assert response.status_code == 422 or response.json()["count"] == 0


def test_an_unforeseen_failure_is_logged_and_not_shown(api, monkeypatch, caplog):
    monkeypatch.setattr(articles, "entries", lambda ids: 1 / 0)
    response = api.get("/api/v1/articles")
    assert response.status_code == 500
    assert "division" in caplog.text
    assert "division" not in response.json()["detail"]
