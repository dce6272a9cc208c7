from io import BytesIO
from zipfile import ZipFile

import docx
import openpyxl
from lxml import etree

from crawler.models import Article, Outlet
from monitor.reports.files import word
from monitor.reports.publishing import edition
from tests.newsroom import INSULT


def test_the_word_file_holds_what_the_page_does_in_named_styles(report, articles):
    report.examples, report.title_tr = [articles["kale-2"].id], "İkinci çeyrek"
    document = edition(report, "tr")
    file = docx.Document(BytesIO(word(document)))

    def styled(name):
        return [p.text for p in file.paragraphs if p.style.name == name]

    assert styled("Title") == ["İkinci çeyrek"]
    assert styled("Heading 1") == [b.text for b in document.blocks if b.kind == "heading"]
    assert styled("Quote") == [f"“{INSULT}”"]
    assert [[[cell.text for cell in row.cells] for row in t.rows] for t in file.tables] == [
        [[cell.text for cell in row] for row in (block.columns, *block.rows)]
        for block in document.blocks
        if block.kind == "table"
    ]
    assert {table.style.name for table in file.tables} == {"Report Table"}


def test_each_chart_is_words_own_with_a_workbook_that_holds_no_formula(report):
    Outlet.objects.filter(name="Kale").update(name="=1+1 & <Kale>")
    document = edition(report, "en")
    package = ZipFile(BytesIO(word(document)))
    [chart] = [b for b in document.blocks if b.kind == "chart" and "outlet" in b.caption]
    drawn = etree.fromstring(package.read(f"word/charts/chart{chart.number}.xml"))
    assert [v.text for v in drawn.findall(".//{*}ser")[0].iterfind("{*}val//{*}v")] == ["3", "2"]
    workbook = BytesIO(package.read(f"word/embeddings/chart{chart.number}.xlsx"))
    name, number, _before = openpyxl.load_workbook(workbook).active[2]
    assert (name.value, name.data_type, number.value) == ("=1+1 & <Kale>", "s", 3)


def test_control_characters_from_a_scan_do_not_spoil_the_file(report, articles):
    report.examples = [articles["kale-2"].id]
    Article.objects.filter(id__in=report.examples).update(title="Kırık\x02başlık")
    file = docx.Document(BytesIO(word(edition(report, "en"))))
    assert "Kırık başlık" in [paragraph.text for paragraph in file.paragraphs]
