"""The page and the named styles. Text has no look of its own, so one change restyles it all."""

import docx
from docx.document import Document
from docx.enum.style import WD_STYLE_TYPE
from docx.enum.text import WD_ALIGN_PARAGRAPH
from docx.oxml import OxmlElement, parse_xml
from docx.oxml.ns import nsdecls, qn
from docx.shared import Mm, Pt, RGBColor
from docx.text.paragraph import Paragraph

INK, FAINT, ACCENT, RULE = "22201C", "666055", "0E6663", "D5D0C4"
SERIF, SANS = "Cambria", "Calibri"
TEXT_WIDTH = Mm(160)
_LOCALES = {"tr": "tr-TR", "en": "en-GB"}

# Name: font, size, bold, colour, and the space before and after.
_LOOKS = {
    "Normal": (SERIF, 11, False, INK, 0, 8),
    "Title": (SERIF, 24, True, INK, 0, 8),
    "Subtitle": (SANS, 13, False, ACCENT, 0, 4),
    "Heading 1": (SERIF, 15, True, ACCENT, 20, 6),
    "Heading 2": (SERIF, 12, True, INK, 14, 2),
    "Caption": (SANS, 10, True, INK, 10, 4),
    "Quote": (SERIF, 11, False, INK, 0, 6),
    "Footer": (SANS, 9, False, FAINT, 0, 0),
    "Note": (SANS, 9, False, FAINT, 4, 10),
    "Source": (SANS, 9, False, FAINT, 0, 4),
    "Figure": (SANS, 9, False, INK, 0, 0),
    "Table Text": (SANS, 9, False, INK, 2, 2),
    "Table Number": (SANS, 9, False, INK, 2, 2),
}

_TABLE = f"""
<w:style {nsdecls("w")} w:type="table" w:customStyle="1" w:styleId="ReportTable">
  <w:name w:val="Report Table"/><w:basedOn w:val="TableNormal"/>
  <w:tblPr><w:tblBorders>
    <w:bottom w:val="single" w:sz="6" w:color="{ACCENT}"/>
    <w:insideH w:val="single" w:sz="4" w:color="{RULE}"/>
  </w:tblBorders><w:tblCellMar>
    <w:left w:w="70" w:type="dxa"/><w:right w:w="70" w:type="dxa"/>
  </w:tblCellMar></w:tblPr>
  <w:tblStylePr w:type="firstRow">
    <w:rPr><w:b/></w:rPr>
    <w:tcPr>
      <w:tcBorders><w:bottom w:val="single" w:sz="6" w:color="{ACCENT}"/></w:tcBorders>
      <w:shd w:val="clear" w:color="auto" w:fill="E8F2F0"/>
    </w:tcPr>
  </w:tblStylePr>
</w:style>"""

_CURRENT_WORD = f"""
<w:compatSetting {nsdecls("w")} w:name="compatibilityMode" w:val="15"
  w:uri="http://schemas.microsoft.com/office/word"/>"""


def blank(language: str) -> Document:
    """An empty A4 document, whose spelling is checked in this language."""
    word = docx.Document()
    page = word.sections[0]
    page.page_width, page.page_height = Mm(210), Mm(297)
    page.left_margin = page.right_margin = page.top_margin = page.bottom_margin = Mm(25)
    word.styles.element.xpath("w:docDefaults//w:lang")[0].set(qn("w:val"), _LOCALES[language])
    word.styles.element.append(parse_xml(_TABLE))
    compatibility = word.settings.element.xpath("w:compat")[0]
    compatibility.clear()
    compatibility.append(parse_xml(_CURRENT_WORD))
    _set_looks(word)
    page.footer.paragraphs[0].alignment = WD_ALIGN_PARAGRAPH.CENTER
    add_field(page.footer.paragraphs[0], "PAGE", "1")
    return word


def add_field(paragraph: Paragraph, instruction: str, shown: str) -> None:
    """A number that Word keeps up to date."""
    run = paragraph.add_run(shown).element
    field = OxmlElement("w:fldSimple", {qn("w:instr"): instruction})
    run.addprevious(field)
    field.append(run)


def _set_looks(word: Document) -> None:
    for name, (font, size, bold, colour, before, after) in _LOOKS.items():
        if name not in word.styles:
            added = word.styles.add_style(name, WD_STYLE_TYPE.PARAGRAPH)
            added.base_style, added.quick_style = word.styles["Normal"], True
        style = word.styles[name]
        # The template's theme fonts and blue rules would win over these.
        for inherited in style.element.xpath("w:rPr | w:pPr/w:pBdr"):
            inherited.getparent().remove(inherited)
        style.font.name, style.font.size, style.font.bold = font, Pt(size), bold or None
        style.font.color.rgb = RGBColor.from_string(colour)
        spacing = style.paragraph_format
        spacing.space_before, spacing.space_after = Pt(before), Pt(after)
        spacing.line_spacing = 1.15 if font == SERIF else 1
    for name in ("Caption", "Source", "Figure"):
        word.styles[name].paragraph_format.keep_with_next = True
    word.styles["Table Number"].paragraph_format.alignment = WD_ALIGN_PARAGRAPH.RIGHT
    word.styles["Quote"].paragraph_format.left_indent = Mm(8)
    word.styles["Quote"].font.italic = True
