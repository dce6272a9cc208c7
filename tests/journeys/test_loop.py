"""The whole loop, as a new installation's people go round it, with the real server and workers."""

from datetime import timedelta

from django.utils import timezone
from playwright.sync_api import expect

from monitor.demo.archive import SELECTORS, Archive
from monitor.demo.samples import Sample, samples
from tests.journeys.steps import PASSWORD, create_first_admin, exported, go, press
from tests.press import GARBLED, HARMLESS, HOSTILE, write_rows
from tests.processes import mercek, serving

TODAY = timezone.localdate()


def clipping(title, text):
    about = {"outlet": "Deneme Postası", "scope": "local", "type": "news", "page": 1}
    return Sample(id=f"k{len(text)}", title=title, text=text, days_ago=1, **about)


def invite(visit, admin, name, role):
    go(admin, "People")
    admin.get_by_role("link", name="Add a person").click()
    admin.get_by_label("Username").fill(name)
    admin.get_by_label("Role").select_option(role)
    admin.get_by_role("button", name="Save").click()
    page = visit(admin.get_by_label("Send them this link").input_value())
    page.fill("[name=new_password1]", PASSWORD)
    page.fill("[name=new_password2]", PASSWORD)
    press(page, "Enter")
    return page


def work_through_the_queue(page, hateful):
    page.reload()
    while page.locator("#verdict").count():
        assert "Suggestion" not in page.content()
        if page.inner_text("#title") in hateful:
            page.keyboard.press("g")
            page.keyboard.press("2")
            press(page, "Enter")
        else:
            press(page, "0")


def test_crawl_vote_second_vote_review_kappa_retrain_prelabel_dashboard(visit, tmp_path):
    published = [
        clipping("Pazar", HOSTILE),
        clipping("Fidan", HARMLESS),
        clipping("Kira", "Kiralar arttı. Bunun tek sebebi Suriyeliler diyenler çoğaldı."),
        clipping("Silik", GARBLED),
    ]
    shares = {"MERCEK_BLIND_SHARE": "1", "MERCEK_RANDOM_SHARE": "0"}
    with (
        Archive(lambda: published, TODAY).serving() as list_address,
        serving(tmp_path / "home", MERCEK_CRAWL_HOSTS="127.0.0.1", **shares) as server,
    ):
        admin = create_first_admin(visit, server)

        # Crawl: four clippings take two pages of the day's list.
        admin.get_by_role("link", name="Add a clipping archive").click()
        source = {"name": "Arşiv", "list_address": list_address, "delay": "0", **SELECTORS}
        for name, value in {**source, "first_day": str(TODAY - timedelta(2))}.items():
            admin.fill(f"[name={name}]", value)
        admin.get_by_role("button", name="Save", exact=True).click()
        expect(admin.locator(".source")).to_contain_text("New articles: 4.")
        go(admin, "Quarantine")
        admin.get_by_role("link", name="Silik").click()
        expect(admin.locator("img.scan")).to_have_js_property("naturalWidth", 680)

        # Vote, and second vote.
        first = invite(visit, admin, "first", "volunteer")
        work_through_the_queue(first, hateful={"Pazar", "Kira"})
        expect(first.locator("main")).to_contain_text("3 articles that you have read wait")
        work_through_the_queue(invite(visit, admin, "second", "volunteer"), hateful={"Pazar"})

        # Review: the agreed and the disputed article come, and the harmless one does not.
        analyst = invite(visit, admin, "analyst", "analyst")
        go(analyst, "Review")
        with analyst.expect_navigation():
            analyst.get_by_role("link", name="Start reviewing").click()
        for _ in range(2):
            expect(analyst.locator(".labels .card")).to_have_count(2)
            press(analyst, "Enter" if analyst.inner_text("#title") == "Pazar" else "0")
        expect(analyst.locator("main")).to_contain_text("Nothing awaits review")

        # Kappa: they agree on two of three, where chance gives four ninths.
        go(analyst, "Agreement")
        expect(analyst.locator("#kappa")).to_have_text("0.400")

        # Retrain: three decisions are too few, so last year's labels are imported.
        go(admin, "Models")
        admin.get_by_role("button", name="Retrain").click()
        expect(admin.get_by_role("alert")).to_contain_text("Label more articles first")
        earlier = [
            s.record(TODAY).model_dump(mode="json") for s in samples() if s.hateful is not None
        ]
        go(admin, "Imports")
        admin.set_input_files("[name=file]", write_rows(tmp_path / "earlier.jsonl", *earlier))
        admin.get_by_role("button", name="Import the files").click()
        expect(admin.locator(".figures dd").first).to_have_text(str(len(earlier)))
        go(admin, "Models")
        expect(admin.get_by_label("Checkpoint")).to_be_visible()
        admin.get_by_role("radio", name="linear Learns").check()
        expect(admin.get_by_label("Checkpoint")).to_be_hidden()
        admin.get_by_role("button", name="Retrain").click()

        # The card: its charts are drawn from their tables.
        admin.get_by_role("link", name="Open its card").click()
        admin.wait_for_load_state()
        drawn = (
            "Chart.getChart(document.querySelector('#calibration canvas')).data.datasets[0].data"
        )
        assert len(admin.evaluate(drawn)) == admin.locator("#calibration tbody tr").count() > 1
        expect(admin.locator("#contest")).to_contain_text("Patterns")
        # The patterns are hard to beat on invented articles, so the contest is overruled.
        assert mercek(tmp_path / "home", "train", "--activate", "1").returncode == 0
        go(admin, "Models")
        expect(admin.locator("#active")).to_contain_text("pre-labelled by linear, version 1")

        # Pre-label: a new clipping is scored by the model, and nobody asks for that.
        learned = next(row for row in earlier if row["findings"][0:1] and row["hateful"])
        published.append(clipping("Yeni", learned["text"]))
        go(admin, "Sources")
        admin.get_by_role("button", name="Crawl now").click()
        expect(admin.locator(".source")).to_contain_text("New articles: 1.")
        admin.goto(f"{server.address}/models/")
        expect(admin.locator("#prelabelling")).to_contain_text("Articles scored: 1. Flagged: 1.")

        # Dashboard: flagged and confirmed stand apart, and each leads to its articles.
        go(analyst, "Dashboard")
        analyst.get_by_label("Outlet", exact=True).select_option(label="Deneme Postası")
        analyst.get_by_role("button", name="Apply").click()
        expect(analyst.locator("#collected a")).to_have_text("5")
        chart = analyst.locator("#time canvas")
        assert chart.evaluate("canvas => Chart.getChart(canvas).data.datasets.length") == 2
        analyst.locator("#group tr", has_text="Greeks").locator(".confirmed a").click()
        expect(analyst.locator(".stories a")).to_have_text(["Pazar"])
        analyst.go_back()
        analyst.locator("#flagged dd:not(.hint) a").click()
        expect(analyst.locator(".stories a")).to_contain_text(["Pazar"])
        assert "Yeni" not in analyst.inner_text(".stories")  # it awaits its two blind votes

    rows = {row["title"]: row for row in exported(tmp_path / "home")}
    prediction, confirmed = rows["Yeni"]["prediction"], rows["Pazar"]
    assert (prediction["version"], prediction["groups"][0]["group"]) == (1, "syrian")
    [found] = confirmed["findings"]
    [passage] = found["passages"]
    assert (found["group"], found["category"], confirmed["votes"]) == (
        "greek",
        "insult",
        [True, True],
    )
    assert HOSTILE[passage["start"] : passage["end"]] == "Kalleş Yunan yine sözünü tutmadı."
