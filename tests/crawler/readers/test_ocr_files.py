import io
import textwrap

import pytest
from PIL import Image

from benchmarks.documents import alto, hocr, page_xml
from crawler.readers import limits
from monitor.demo.samples import samples
from tests.reading import FLOWED, LINES, articles, encoded, put, refusal, texts

FORMATS = pytest.mark.parametrize(
    ("name", "write"), [("a.xml", alto), ("a.html", hocr), ("a.hocr", hocr), ("a.XML", page_xml)]
)
PNG = encoded(Image.new("L", (30, 20)), "PNG")


def alto_of(*blocks, before=""):
    return f"<alto>{before}<Layout><Page>{''.join(blocks)}</Page></Layout></alto>"


def block(word, attributes):
    return f'<TextBlock {attributes}><TextLine><String CONTENT="{word}"/></TextLine></TextBlock>'


@FORMATS
def test_lines_become_paragraphs_in_reading_order(tmp_path, name, write):
    path = put(tmp_path, name, write([["Meclis toplandı"], LINES]))
    assert texts(path) == [f"Meclis toplandı\n\n{FLOWED}"]


@pytest.mark.parametrize(
    ("blocks", "text"),
    [
        ([["Suri\xad", "yeliler geldi."]], "Suriyeliler geldi."),
        ([["Suri¬"], ["yeliler geldi."]], "Suriyeliler geldi."),
        ([["SURİ-", "YELİLER"]], "SURİYELİLER"),
        ([["Türk-", "Yunan dostluğu"]], "Türk-Yunan dostluğu"),
        ([["Die Bewohner der Ge⸗", "meinde"]], "Die Bewohner der Gemeinde"),
        ([["1990-", "1995 arası"]], "1990- 1995 arası"),
        ([["Cümle sütunun sonunda"], ["bitmedi."]], "Cümle sütunun sonunda bitmedi."),
    ],
)
def test_what_a_line_or_a_column_broke_is_joined(tmp_path, blocks, text):
    assert texts(put(tmp_path, "a.xml", page_xml(blocks))) == [text]


def test_columns_that_were_read_across_keep_their_lines_for_ingest(tmp_path):
    lines = textwrap.wrap(" ".join(max((s.text.split() for s in samples()), key=len)), 38)
    half = len(lines) // 2
    across = [f"{left} {right}" for left, right in zip(lines[:half], lines[half:], strict=False)]
    assert texts(put(tmp_path, "a.xml", alto([across]))) == ["\n".join(across)]


@pytest.mark.parametrize(
    "namespace", ["", "http://schema.ccs-gmbh.com/ALTO", "http://www.loc.gov/standards/alto/ns-v2#"]
)
def test_alto_is_read_in_any_namespace(tmp_path, namespace):
    assert texts(put(tmp_path, "a.xml", alto([LINES], namespace=namespace))) == [FLOWED]


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ('<String CONTENT="Suri"/><HYP CONTENT="172"/>', '<String CONTENT="yeli"/>'),
        ('<String CONTENT="Suri-"/><HYP CONTENT="-"/>', '<String CONTENT="yeli"/>'),
        (
            '<String CONTENT="Sun" SUBS_TYPE="HypPart1" SUBS_CONTENT="Suriyeli"/><HYP/>',
            '<String CONTENT="yeli" SUBS_TYPE="HypPart2" SUBS_CONTENT="Suriyeli"/>',
        ),
        ("", '<SP/><String CONTENT="Suri" HPOS="5" WIDTH="9"/><String CONTENT="yeli" HPOS="14"/>'),
    ],
)
def test_alto_gives_a_word_in_two_parts_once_and_whole(tmp_path, first, second):
    lines = f"<TextBlock><TextLine>{first}</TextLine><TextLine>{second}</TextLine></TextBlock>"
    assert texts(put(tmp_path, "a.xml", alto_of(lines))) == ["Suriyeli"]


@pytest.mark.parametrize(
    "content",
    [
        alto_of(block("Son", 'ID="b"'), block("Baş", 'ID="a" IDNEXT="b"')),
        alto_of(block("Baş", 'ID="a" IDNEXT="b"'), block("Son", 'ID="b" IDNEXT="a"')),
        alto_of(
            block("Son", 'ID="b"'),
            block("Baş", 'ID="a"'),
            before='<ReadingOrder><OrderedGroup><ElementRef REF="a"/></OrderedGroup>'
            "</ReadingOrder>",
        ),
    ],
)
def test_alto_follows_its_own_reading_order(tmp_path, content):
    assert texts(put(tmp_path, "a.xml", content)) == ["Baş\n\nSon"]


def test_page_takes_the_best_reading_at_whichever_level_has_one(tmp_path):
    def reading(text, index=0):
        return f'<TextEquiv index="{index}"><Unicode>{text}</Unicode></TextEquiv>'

    content = f"""<PcGts><Page>
    <TextRegion><TextLine>{reading("Blr", 1)}{reading("Bir")}</TextLine>
    {reading("Bir")}</TextRegion>
    <TextRegion><TextLine><Word>{reading("İki")}</Word></TextLine></TextRegion>
    <TextRegion><TextRegion>{reading("Üç")}</TextRegion>{reading("Üç")}</TextRegion>
    </Page></PcGts>"""
    assert texts(put(tmp_path, "a.xml", content)) == ["Bir\n\nİki\n\nÜç"]


@pytest.mark.parametrize(
    "inner",
    [
        "<span class='ocr_line'>Yeni köprü</span>",
        "<span class='ocr_header'><span class='ocrx_word'>Yeni</span>"
        "<span class='ocrx_word'><ins>köprü</ins><del>kopru</del></span></span>",
        "<span class='ocr_line'><span class='ocrx_word'/><span class='ocrx_word'>Yeni</span>"
        "<span class='ocrx_word'><span class='ocrx_cinfo'>köp</span>\n"
        "<span class='ocrx_cinfo'>rü</span></span></span>",
    ],
)
def test_hocr_is_read_as_different_engines_write_it(tmp_path, inner):
    content = f"""<?xml version="1.0" encoding="UTF-8"?><html><head><title/></head>
    <body><div class='ocr_page'><div class='ocr_photo'/>{inner}</div></body></html>"""
    assert texts(put(tmp_path, "a.html", content)) == ["Yeni köprü"]


def test_each_page_of_a_file_is_an_article(tmp_path):
    found = articles(put(tmp_path, "a.html", hocr([["Bir"]], [["İki"]])))
    assert [(article.page, article.text) for article in found] == [("1", "Bir"), ("2", "İki")]


@pytest.mark.parametrize(
    ("ocr", "image"),
    [("1.xml", "1.PNG"), ("1.alto.xml", "1.png"), ("page/1.xml", "1.png"), ("a/1.xml", "b/1.png")],
)
def test_the_image_beside_a_page_is_its_scan_and_no_article(tmp_path, ocr, image):
    put(tmp_path, ocr, alto([LINES]))
    put(tmp_path, image, PNG)
    (article,) = articles(tmp_path)
    assert Image.open(io.BytesIO(article.scan)).size == (30, 20)


def test_a_page_given_alone_finds_its_scan(tmp_path):
    put(tmp_path, "1.png", PNG)
    assert articles(put(tmp_path, "1.xml", alto([LINES])))[0].scan


def test_a_broken_scan_does_not_cost_the_text(tmp_path):
    put(tmp_path, "1.png", PNG[:40])
    put(tmp_path, "1.xml", alto([LINES]))
    assert texts(tmp_path) == [FLOWED]


def test_entities_are_refused_and_never_read(tmp_path):
    other = put(tmp_path, "other.txt", "gizli")
    declaration = f'<!DOCTYPE PcGts [<!ENTITY e SYSTEM "{other.as_uri()}">]>'
    content = declaration + page_xml([["ENTITY"]]).replace("ENTITY", "&e;")
    assert "declares XML entities" in refusal(put(tmp_path, "a.xml", content))


def test_a_dtd_is_not_loaded(tmp_path):
    broken = put(tmp_path, "broken.dtd", "<!this is no DTD")
    content = f'<!DOCTYPE alto SYSTEM "{broken.as_uri()}">{alto([LINES])}'
    assert texts(put(tmp_path, "a.xml", content)) == [FLOWED]


@pytest.mark.parametrize(
    ("content", "cause"),
    [(alto([LINES])[:-20], "not well-formed"), ("<rss/>", "not ALTO"), (alto([]), "No text")],
)
def test_xml_that_holds_no_page_says_why(tmp_path, content, cause):
    assert cause in refusal(put(tmp_path, "a.xml", content))


@FORMATS
def test_a_file_past_the_limit_is_refused(tmp_path, monkeypatch, name, write):
    monkeypatch.setattr(limits, "MAX_MARKUP_BYTES", 100)
    assert "larger than" in refusal(put(tmp_path, name, write([LINES])))


def test_real_files_give_their_articles_with_no_word_left_broken(shared_data):
    found = articles(shared_data / "ocr_formats")
    issue = [article for article in found if article.outlet]
    pages = [article.text for article in found if not article.outlet]
    assert (len(issue), len(pages)) == (27, 4)
    assert {str(article.date) for article in issue} == {"1824-02-17"}
    assert {article.page for article in issue} == set("1234")
    assert all(
        len(page.split()) > 2500 and "\xad" not in page and "¬ " not in page for page in pages
    )


@pytest.mark.parametrize("marks", ['SUBS_TYPE="HypPart2"', ""])
def test_altos_second_half_comes_once_and_keeps_its_full_stop(tmp_path, marks):
    first = '<String CONTENT="gel" SUBS_TYPE="HypPart1" SUBS_CONTENT="geldi"/>'
    lines = f'<TextLine>{first}</TextLine><TextLine><String CONTENT="di." {marks}/></TextLine>'
    assert texts(put(tmp_path, "a.xml", alto_of(f"<TextBlock>{lines}</TextBlock>"))) == ["geldi."]


@pytest.mark.parametrize(
    "start", ['\ufeff\n<?xml version="1.0"?>', '<?xml version="1.0" encoding="utf-16"?>']
)
def test_a_wrong_declaration_does_not_cost_the_page(tmp_path, start):
    assert texts(put(tmp_path, "a.xml", start + alto_of(block("Iğdır", "")))) == ["Iğdır"]


def test_a_drop_capital_begins_the_next_word(tmp_path):
    regions = "".join(
        f'<TextRegion type="{kind}"><TextEquiv><Unicode>{text}</Unicode></TextEquiv></TextRegion>'
        for kind, text in (("drop-capital", "K"), ("paragraph", "öprü açıldı."))
    )
    content = f"<PcGts><Page>{regions}</Page></PcGts>"
    assert texts(put(tmp_path, "a.xml", content)) == ["Köprü açıldı."]


def test_issues_whose_pages_have_the_same_names_each_find_their_own_scans(tmp_path):
    for width in (8, 9):
        put(tmp_path, f"{width}/alto/1.xml", alto([LINES]))
        put(tmp_path, f"{width}/images/1.png", encoded(Image.new("L", (width, 8)), "PNG"))
    assert [Image.open(io.BytesIO(found.scan)).width for found in articles(tmp_path)] == [8, 9]
