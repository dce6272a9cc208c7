from datetime import date

import pytest
from PIL import Image

from benchmarks.documents import alto, mets, mets_part
from crawler.readers.rows import Fault
from tests.reading import articles, encoded, put, refusal, rows, texts, zipped

PAGES = {
    "text/1.xml": alto([["Köprü açıldı"], ["Törene öğren-"], ["Kısa haber."]]),
    "text/2.xml": alto([["ciler katıldı."], ["Satılık ev."]]),
}
HREFS = ["file://./text/1.xml", "TEXT\\2.xml"]
LOGICAL = f"""<div TYPE="SECTION">
    <div TYPE="ARTICLE"><div TYPE="HEADING">{mets_part("TITLE", 0, 0)}</div>
    {mets_part("TEXT", 0, 1)}{mets_part("TEXT", 1, 0)}</div>{mets_part("TEXT", 0, 2)}</div>
    <div TYPE="ADVERTISEMENT">{mets_part("TEXT", 1, 1)}</div>"""
TEXTS = ["Kısa haber.", "Törene öğrenciler katıldı.", "Satılık ev."]


def issue(folder, content=None):
    for name, page in PAGES.items():
        put(folder, name, page)
    return put(folder, "mets.xml", content or mets(HREFS, LOGICAL))


def test_an_article_runs_over_pages_and_knows_where_it_was_printed(tmp_path):
    _, story, advert = articles(issue(tmp_path))
    assert (story.title, story.text) == ("Köprü açıldı", "Törene öğrenciler katıldı.")
    assert (story.outlet, story.date, story.page) == ("Körfez Postası", date(1975, 2, 3), "1")
    assert (advert.type, advert.page) == ("advertisement", "2")


def test_its_pages_are_not_imported_again_however_the_issue_is_given(tmp_path):
    path = issue(tmp_path / "issue")
    packed = put(tmp_path, "issue.zip", zipped({**PAGES, "mets.xml": path.read_text()}))
    assert texts(path.parent) == texts(packed) == TEXTS
    assert texts(*sorted(path.parent.glob("text/*")), path) == TEXTS


def test_articles_may_be_linked_to_areas_of_the_page(tmp_path):
    areas = """<div ID="p1" LABEL="Headline"><fptr><area FILEID="F0" BEGIN="B0"/></fptr></div>
    <div ID="p2"><fptr><area FILEID="F0" BEGIN="B1" END="B2"/></fptr></div>"""
    links = "".join(f'<smLocatorLink xlink:href="#{name}"/>' for name in ("a", "p1", "p2"))
    content = mets(
        HREFS[:1], '<div ID="a" TYPE="ARTICLE"/>', f"<smLinkGrp>{links}</smLinkGrp>", areas
    )
    (article,) = articles(issue(tmp_path, content))
    assert article.title == "Köprü açıldı"
    assert article.text.startswith("Törene")
    assert article.text.endswith("Kısa haber.")


def test_an_issue_with_no_articles_gives_its_pages_with_their_scans(tmp_path):
    put(tmp_path, "1.tif", encoded(Image.new("1", (9, 9)), "TIFF"))
    content = mets(HREFS).replace('<fptr FILEID="F0"/>', '<fptr FILEID="F0"/><fptr FILEID="I"/>')
    issue(
        tmp_path,
        content.replace("<fileSec>", '<fileSec><file ID="I"><FLocat xlink:href="1.tif"/></file>'),
    )
    found = [(article.outlet, article.page, bool(article.scan)) for article in articles(tmp_path)]
    assert found == [("Körfez Postası", "1", True), ("Körfez Postası", "2", False)]


def test_a_missing_page_is_named_once_and_the_rest_is_read(tmp_path):
    path = issue(tmp_path)
    (tmp_path / "text/2.xml").unlink()
    *found, fault = rows(path)
    assert [row.record.page for row in found] == ["1", "1"]
    assert isinstance(fault, Fault)
    assert "2.xml is missing" in str(fault.error)


def test_a_reference_never_leaves_the_folder(tmp_path):
    outside = put(tmp_path, "outside.xml", PAGES["text/1.xml"])
    hrefs = ["../outside.xml", str(outside), outside.as_uri(), "link.xml"]
    path = put(tmp_path, "issue/mets.xml", mets(hrefs))
    (path.parent / "link.xml").symlink_to(outside)
    assert "whole folder" in refusal(path)


def test_a_block_that_the_page_lacks_is_reported(tmp_path):
    logical = f'<div TYPE="LETTER">{mets_part("TEXT", 0, 2)}{mets_part("TEXT", 0, 9)}</div>'
    letter, _, fault = rows(issue(tmp_path, mets(HREFS, logical)))
    assert letter.record.text == "Kısa haber."
    assert (fault.place.file, "lacks blocks" in str(fault.error)) == ("text/1.xml", True)


@pytest.mark.parametrize(
    ("orders", "first"), [(("10", "9"), "Kısa"), (("2", "2"), "Satılık"), (("2", ""), "Satılık")]
)
def test_an_article_s_parts_follow_their_order_if_it_ranks_them_all(tmp_path, orders, first):
    parts = (mets_part("TEXT", 1, 1) + mets_part("TEXT", 0, 2)).replace("<div", '<div ORDER="%s"')
    (text,) = texts(issue(tmp_path, mets(HREFS, f'<div TYPE="ARTICLE">{parts % orders}</div>')))
    assert text.startswith(first)


def test_pages_are_numbered_by_their_order(tmp_path):
    content = mets(HREFS).replace('TYPE="page"', 'TYPE="page" ORDER="%s"') % (2, 1)
    first, _ = articles(issue(tmp_path, content))
    assert (first.page, first.text.endswith("Satılık ev.")) == ("1", True)
