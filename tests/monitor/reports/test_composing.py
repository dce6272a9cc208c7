from datetime import date

import pytest
from sklearn.metrics import cohen_kappa_score

from monitor.reports.models import Report
from monitor.reports.publishing import edition, usual_period
from tests.newsroom import INSULT
from tests.press import store


def table(document, key):
    [found] = [b for b in document.blocks if b.kind == "table" and b.key == key]
    return {name.text: [cell.text for cell in cells] for name, *cells in found.rows}


def prose(document):
    return " ".join(block.text for block in document.blocks if block.kind == "paragraph")


def test_the_totals_keep_units_apart_and_flagged_apart_from_confirmed(report):
    totals = table(edition(report, "en"), "totals")
    assert totals["Articles collected"] == ["15", "40"]
    assert totals["Articles read"] == ["13", "40"]
    assert totals["Confirmed articles"] == ["5", "1"]
    assert totals["Confirmed findings"] == ["6", "1"]
    assert totals["Flagged articles among the scored"] == ["1", "–"]
    assert totals["Confirmed articles as a share of those read"][0] == "38.5% (17.7–64.5)"


def test_one_groups_report_says_which_outlets_what_speech_and_whether_it_rises(report):
    report.filters = {"group": "syrian"}
    document = edition(report, "en")
    assert document.subtitle.endswith("Target group: Syrians")
    assert "confirmed in 4 articles, of 12 read and 13 collected" in prose(document)
    assert "most confirmed articles: Kale (3); Liman (1)." in prose(document)
    assert "That is a rise" in prose(document)
    assert table(document, "outlet")["Kale"] == ["3", "4", "3", "100.0% (43.9–100.0)", "1", "+2"]
    assert table(document, "outlet-category") == {"Kale": ["3", "1"], "Liman": ["0", "1"]}


def test_one_categorys_report_does_not_pass_for_all_hate_speech(report):
    assert "chosen category" not in prose(edition(report, "en"))
    report.filters = {"category": "enmity"}
    assert "Only hate speech of the chosen category counts" in prose(edition(report, "en"))


def test_every_number_leads_to_as_many_articles(report, analyst):
    document = edition(report, "en")
    [outlets] = [b for b in document.blocks if b.kind == "table" and b.key == "outlet"]
    cells = [row[column] for row in outlets.rows for column in (1, 3, 5) if row[column].url]
    assert len(cells) == 5
    for cell in cells:
        assert analyst.get(cell.url).context["page"].paginator.count == int(cell.text)


def test_the_method_gives_coverage_and_the_kappa_of_this_period_alone(report):
    document = edition(report, "en")
    kappa = cohen_kappa_score([1, 1, 1] + [0] * 8, [1, 1, 0] + [0] * 8)
    assert table(document, "agreement")["Articles judged by two coders"] == ["11"]
    assert table(document, "agreement")["Cohen's kappa"][0].startswith(f"{kappa:.2f} (")
    assert table(document, "coverage")["Days with data"] == ["8 / 91"]
    assert table(document, "coverage")["Undated articles, which no period counts"] == ["1"]


def test_a_week_without_data_is_a_gap_in_the_chart(report):
    chart = next(block for block in edition(report, "en").blocks if block.kind == "chart")
    assert chart.series[0].numbers[:2] == [1, None]


def test_an_example_quotes_the_findings_that_the_report_is_about(report, articles):
    report.examples = [articles[name].id for name in ("kale-1", "kale-2", "before")]
    report.filters = {"category": "enmity"}
    [example] = [block for block in edition(report, "en").blocks if block.kind == "example"]
    assert example.byline == "Kale · 1 April 2025"
    [quotation] = example.quotations
    assert (quotation.about, quotation.passages) == ("Syrians · Enmity or war discourse", [INSULT])


def test_no_outlet_is_named_ahead_of_another_with_the_same_count(archive):
    for number, outlet in enumerate(["Ada", "Ada", *(f"Gazete {n}" for n in range(8))]):
        store(f"Yazı {number}.", outlet=outlet, date="2025-05-01", hateful=True)
    report = Report(since=date(2025, 5, 1), until=date(2025, 5, 1))
    assert "most confirmed articles: Ada (2)." in prose(edition(report, "en"))


@pytest.mark.parametrize(
    ("day", "words"),
    [(date(2020, 1, 1), "No article was collected"), (date(2025, 5, 21), "None has been read")],
)
def test_a_period_without_data_claims_nothing(articles, day, words):
    document = edition(Report(since=day, until=day), "en")
    assert words in prose(document)
    assert table(document, "totals")["Confirmed articles"][0] == "–"


def test_the_usual_period_is_the_latest_quarter_that_has_articles(articles):
    assert usual_period() == (date(2025, 7, 1), date(2025, 9, 30))
