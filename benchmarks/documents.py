"""Write given text as each kind of document, for the readers' benchmark and their tests."""

import html
from collections.abc import Sequence
from pathlib import Path
from typing import TypeAlias
from xml.sax.saxutils import escape, quoteattr

from PIL import Image, ImageDraw, ImageFont

Blocks: TypeAlias = Sequence[Sequence[str]]
"""Paragraphs, each as its printed lines."""

_FONT = Path(__file__).parents[1] / "static" / "fonts" / "serif-regular.woff2"
TURKISH_GLYPHS = "208/Gbreve 221/Idotaccent/Scedilla 240/gbreve 253/dotlessi/scedilla"


def alto(*pages: Blocks, namespace: str = "http://www.loc.gov/standards/alto/ns-v4#") -> str:
    """The blocks of each page are B0, B1 and so on."""

    def line(text: str) -> str:
        strings = (f'<String CONTENT={quoteattr(word)} WC="0.9"/>' for word in text.split())
        return f"<TextLine>{'<SP/>'.join(strings)}</TextLine>\n"

    def page(blocks: Blocks) -> str:
        lines = ("".join(map(line, block)) for block in blocks)
        found = "".join(
            f'<TextBlock ID="B{n}">{inner}</TextBlock>' for n, inner in enumerate(lines)
        )
        return f"<Page><PrintSpace>{found}</PrintSpace></Page>"

    return f'<alto xmlns="{namespace}"><Layout>{"".join(map(page, pages))}</Layout></alto>'


def page_xml(blocks: Blocks) -> str:
    """The regions stand in the file in the reverse of their reading order."""
    order = "".join(f'<RegionRefIndexed index="{n}" regionRef="r{n}"/>' for n in range(len(blocks)))
    line = "<TextLine><TextEquiv><Unicode>{}</Unicode></TextEquiv></TextLine>\n"
    regions = [
        f'<TextRegion id="r{n}">{"".join(line.format(escape(text)) for text in block)}</TextRegion>'
        for n, block in enumerate(blocks)
    ]
    return (
        '<PcGts xmlns="http://schema.primaresearch.org/PAGE/gts/pagecontent/2019-07-15"><Page>'
        f"<ReadingOrder><OrderedGroup>{order}</OrderedGroup></ReadingOrder>"
        f"{''.join(reversed(regions))}</Page></PcGts>"
    )


def hocr(*pages: Blocks) -> str:
    def line(text: str) -> str:
        words = (f"<span class='ocrx_word'>{escape(word)}</span>" for word in text.split())
        return f"<span class='ocr_line'>{' '.join(words)}</span>\n"

    def page(blocks: Blocks) -> str:
        found = "".join(f"<p class='ocr_par'>{''.join(map(line, block))}</p>" for block in blocks)
        return f"<div class='ocr_page'>{found}</div>"

    return f"<html><body>{''.join(map(page, pages))}</body></html>"


def mets(hrefs: Sequence[str], logical: str = "", links: str = "", areas: str = "") -> str:
    """An issue whose pages are the files F0, F1 and so on. `areas` go inside each page."""
    files = "".join(
        f'<file ID="F{n}"><FLocat xlink:href={quoteattr(href)}/></file>'
        for n, href in enumerate(hrefs)
    )
    pages = "".join(
        f'<div TYPE="page"><fptr FILEID="F{n}"/>{areas}</div>' for n in range(len(hrefs))
    )
    return f"""<mets xmlns="http://www.loc.gov/METS/" xmlns:xlink="http://www.w3.org/1999/xlink">
    <dmdSec ID="issue"><mods><titleInfo><title>Körfez Postası</title></titleInfo>
    <originInfo><dateIssued>03.02.1975</dateIssued></originInfo></mods></dmdSec>
    <fileSec>{files}</fileSec><structMap TYPE="PHYSICAL"><div>{pages}</div></structMap>
    <structMap TYPE="LOGICAL"><div TYPE="ISSUE" DMDID="issue">{logical}</div></structMap>
    <structLink>{links}</structLink></mets>"""


def mets_part(kind: str, page: int, block: int) -> str:
    return f'<div TYPE="{kind}"><fptr><area FILEID="F{page}" BEGIN="B{block}"/></fptr></div>'


def web_page(title: str, paragraphs: Sequence[str], head: str = "", byline: str = "") -> str:
    menu = "".join(f'<li><a href="/{n}">Bölüm {n}</a></li>' for n in range(8))
    body = "".join(f"<p>{html.escape(paragraph)}</p>" for paragraph in paragraphs)
    return f"""<!doctype html><html><head><title>{html.escape(title)}</title>{head}</head><body>
    <header><span>9 Mart 2026 Pazartesi</span><nav><ul>{menu}</ul></nav></header>
    <article><h1>{html.escape(title)}</h1>{byline}<div>{body}</div></article>
    <footer>Her hakkı saklıdır.</footer></body></html>"""


def pdf(*pages: Sequence[str], glyphs: str = TURKISH_GLYPHS) -> bytes:
    """A PDF with a text layer. It has no table of offsets, which readers rebuild."""
    kids = " ".join(f"{4 + 2 * n} 0 R" for n in range(len(pages)))
    objects = [
        "<</Type/Catalog/Pages 2 0 R>>",
        f"<</Type/Pages/Count {len(pages)}/Kids[{kids}]>>",
        "<</Type/Font/Subtype/Type1/BaseFont/Helvetica"
        f"/Encoding<</BaseEncoding/WinAnsiEncoding/Differences[{glyphs}]>>>>",
    ]
    for n, lines in enumerate(pages):
        shown = "".join(f"<{line.encode('cp1254', 'replace').hex()}> Tj T* " for line in lines)
        stream = f"BT /F 11 Tf 14 TL 50 790 Td {shown}ET"
        objects += [
            "<</Type/Page/Parent 2 0 R/MediaBox[0 0 595 842]"
            f"/Resources<</Font<</F 3 0 R>>>>/Contents {5 + 2 * n} 0 R>>",
            f"<</Length {len(stream)}>>\nstream\n{stream}\nendstream",
        ]
    body = "".join(f"{n} 0 obj\n{content}\nendobj\n" for n, content in enumerate(objects, 1))
    return f"%PDF-1.4\n{body}trailer\n<</Root 1 0 R>>\n%%EOF".encode()


def scan(lines: Sequence[str]) -> Image.Image:
    """Ten-point type at 300 dpi."""
    font = ImageFont.truetype(_FONT, 40)
    width = int(max(map(font.getlength, lines)))
    page = Image.new("L", (width + 160, 56 * len(lines) + 160), "white")
    for number, line in enumerate(lines):
        ImageDraw.Draw(page).text((80, 80 + 56 * number), line, "black", font)
    return page
