import io

import docx
import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks import documents
from crawler.readers.rows import Found
from tests.reading import FLOWED, LINES, encoded, put, rows, seeded, texts, zipped

WRITERS = [documents.alto, documents.hocr, documents.page_xml]
WORDS = st.text("abcçğıiİIöşüZ09.,'\"<&>😀", min_size=1, max_size=8)
BLOCKS = st.lists(
    st.lists(st.lists(WORDS, min_size=1, max_size=4).map(" ".join), min_size=1, max_size=4),
    min_size=1,
    max_size=4,
)


def word_file():
    content, document = io.BytesIO(), docx.Document()
    document.add_paragraph(FLOWED)
    document.save(content)
    return content.getvalue()


ARTICLE = f'<div TYPE="ARTICLE">{documents.mets_part("TEXT", 0, 0)}</div>'
PAGE = documents.web_page("Başlık", [FLOWED], byline="<time>03.02.2025</time>")
SAMPLES = {
    "alto.xml": documents.alto([LINES]).encode(),
    "hocr.html": documents.hocr([LINES]).encode(),
    "page.xml": documents.page_xml([LINES]).encode(),
    "mets.xml": documents.mets(["1.xml"], ARTICLE).encode(),
    "a.html": PAGE.encode(),
    "a.mhtml": f"Content-Type: text/html\n\n{PAGE}".encode(),
    "a.pdf": documents.pdf(LINES),
    "a.tif": encoded(documents.scan(["Bir"]), "TIFF", compression="tiff_lzw"),
    "a.png": encoded(documents.scan(["Bir"]), "PNG"),
    "a.txt": FLOWED.encode(),
    "a.docx": word_file(),
    "a.zip": zipped({"a/b.txt": FLOWED, "c.zip": zipped({"d.txt": FLOWED})}),
}


@seeded
@given(BLOCKS, st.sampled_from(WRITERS))
def test_every_word_comes_out_once_and_in_order(tmp_path, blocks, write):
    (text,) = texts(put(tmp_path, "a.xml", write(blocks)))
    assert text.split() == [word for block in blocks for line in block for word in line.split()]


@seeded
@given(st.data(), st.sampled_from(WRITERS), st.sampled_from("\xad¬"))
def test_words_may_be_broken_anywhere(tmp_path, data, write, hyphen):
    inside = [at for at in range(1, len(FLOWED)) if FLOWED[at - 1 : at + 1].isalpha()]
    cuts = sorted(data.draw(st.sets(st.sampled_from(inside), max_size=6)))
    lines = [FLOWED[start:end] for start, end in zip([0, *cuts], [*cuts, None], strict=True)]
    broken = [line + hyphen for line in lines[:-1]] + lines[-1:]
    assert texts(put(tmp_path, "a.xml", write([broken]))) == [FLOWED]


@seeded
@given(
    st.lists(st.sampled_from(FLOWED.split()), min_size=4),
    st.sampled_from(["utf-8", "cp1254", "utf-16"]),
)
def test_a_text_is_the_same_in_any_encoding(tmp_path, words, encoding):
    text = " ".join(words)
    assert texts(put(tmp_path, "a.txt", text.encode(encoding))) == [text]


@pytest.mark.parametrize("name", SAMPLES)
@seeded
@given(st.lists(st.tuples(st.floats(0, 1), st.integers(0, 3), st.binary(max_size=3)), max_size=4))
def test_a_damaged_file_gives_articles_or_reasons_and_never_fails(
    tmp_path, monkeypatch, name, edits
):
    monkeypatch.setenv("PATH", "")  # Tesseract would take most of the time
    put(tmp_path, "1.xml", SAMPLES["alto.xml"])
    content = bytearray(SAMPLES[name])
    for share, length, inserted in edits:
        at = int(share * len(content))
        content[at : at + length] = inserted
    found = rows(put(tmp_path, name, content))
    assert found
    for row in found:
        assert row.record.text if isinstance(row, Found) else str(tmp_path) not in str(row.error)
