import io

import pytest
from PIL import Image

from benchmarks.documents import pdf, scan
from crawler.readers import limits, tesseract
from crawler.scans import as_scan
from tests.reading import FLOWED, LINES, articles, encoded, needs_tesseract, put, refusal, texts

PAGE = scan(LINES)


def test_a_text_layer_is_read_without_tesseract_and_its_page_is_kept(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    first, second = articles(put(tmp_path, "a.pdf", pdf(LINES, ["İkinci sayfa."])))
    assert (first.text, second.text, second.page) == (FLOWED, "İkinci sayfa.", "2")
    assert Image.open(io.BytesIO(first.scan)).width > 1000


@needs_tesseract
@pytest.mark.parametrize(("name", "kind"), [("a.png", "PNG"), ("a.JPG", "JPEG"), ("a.pdf", "PDF")])
def test_a_scan_is_read_in_turkish_and_kept(tmp_path, name, kind):
    (article,) = articles(put(tmp_path, name, encoded(PAGE, kind, dpi=(300, 300))))
    assert article.text == FLOWED
    assert article.scan == as_scan(article.scan)


@needs_tesseract
def test_a_layer_with_the_wrong_letters_is_not_trusted(tmp_path):
    (text,) = texts(put(tmp_path, "a.pdf", pdf(LINES, glyphs="")))
    assert "Belediye meclisi" in text
    assert not set(text) & set("ýþð")


@needs_tesseract
def test_a_photograph_is_turned_as_its_camera_says(tmp_path):
    exif = Image.Exif()
    exif[0x0112] = 3
    assert texts(put(tmp_path, "a.jpg", encoded(PAGE.rotate(180), "JPEG", exif=exif))) == [FLOWED]


@needs_tesseract
@pytest.mark.parametrize("angle", [90, 180, 270])
def test_a_scan_that_lies_the_wrong_way_is_turned_for_the_desk_too(tmp_path, angle):
    (article,) = articles(put(tmp_path, "a.png", encoded(PAGE.rotate(angle, expand=True), "PNG")))
    assert article.text == FLOWED
    assert Image.open(io.BytesIO(article.scan)).size == PAGE.size


@needs_tesseract
def test_an_upright_page_costs_one_run_of_tesseract(monkeypatch):
    runs, real = [], tesseract._run
    monkeypatch.setattr(tesseract, "_run", lambda *asked: runs.append(asked) or real(*asked))
    assert (tesseract.recognize(PAGE).text, len(runs)) == (FLOWED, 1)


@needs_tesseract
def test_deep_and_transparent_images_are_read_as_they_look(tmp_path):
    deep = PAGE.convert("I").point(lambda level: level * 200 + 9000).convert("I;16")
    ink = Image.merge("LA", [Image.new("L", PAGE.size), PAGE.point(lambda level: 255 - level)])
    put(tmp_path, "a.tif", encoded(deep, "TIFF"))
    put(tmp_path, "b.png", encoded(ink, "PNG"))
    put(tmp_path, "c.tif", encoded(PAGE.convert("I;16"), "TIFF"))
    assert texts(tmp_path) == 3 * [FLOWED]


@needs_tesseract
def test_each_page_of_a_tiff_is_an_article(tmp_path):
    content = encoded(PAGE, "TIFF", save_all=True, append_images=[scan(LINES[:1])])
    found = articles(put(tmp_path, "a.tiff", content))
    assert [(article.page, article.text) for article in found] == [("1", FLOWED), ("2", LINES[0])]


@pytest.mark.parametrize("variable", ["PATH", "TESSDATA_PREFIX"])
@pytest.mark.parametrize("kind", ["PNG", "PDF"])
def test_without_tesseract_or_its_turkish_it_says_how_to_get_them(
    tmp_path, monkeypatch, variable, kind
):
    monkeypatch.setenv(variable, str(tmp_path))
    assert "apt install tesseract-ocr-tur" in refusal(
        put(tmp_path, f"a.{kind}", encoded(PAGE, kind))
    )


@pytest.mark.parametrize("kind", ["PNG", "PDF"])
def test_too_many_pixels_are_refused(tmp_path, monkeypatch, kind):
    monkeypatch.setattr(limits, "MAX_PIXELS", 1000)
    assert "million pixels" in refusal(put(tmp_path, f"a.{kind}", encoded(PAGE, kind)))


def test_too_many_pages_are_refused(tmp_path):
    assert "more than 2000 pages" in refusal(put(tmp_path, "a.pdf", pdf(*[["Bir"]] * 2001)))


@pytest.mark.parametrize(
    ("name", "content"), [("a.pdf", b"%PDF-1.4\n"), ("a.png", encoded(PAGE, "PNG")[:900])]
)
def test_a_file_that_was_cut_off_says_so(tmp_path, name, content):
    assert "is not a whole" in refusal(put(tmp_path, name, content))


def test_a_huge_grey_page_is_shrunk_for_the_desk():
    page = Image.linear_gradient("L").resize((4000, 6000), Image.Resampling.NEAREST)
    shown = Image.open(io.BytesIO(as_scan(encoded(page, "TIFF"))))
    assert (shown.format, shown.width) == ("JPEG", 3266)
