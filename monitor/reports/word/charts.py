"""Word's own charts, with their numbers in a workbook behind them.

Word and PowerPoint share the format, and python-pptx is the library that writes it.
"""

from io import BytesIO
from typing import Any

from docx.opc.constants import CONTENT_TYPE, RELATIONSHIP_TYPE
from docx.opc.oxml import serialize_part_xml
from docx.opc.packuri import PackURI
from docx.opc.part import Part
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from docx.shared import Mm
from docx.text.paragraph import Paragraph
from pptx.chart.chart import Chart as Drawing
from pptx.chart.data import CategoryChartData
from pptx.dml.color import RGBColor
from pptx.enum.chart import XL_CHART_TYPE, XL_LEGEND_POSITION, XL_MARKER_STYLE, XL_TICK_MARK
from pptx.enum.dml import MSO_LINE
from pptx.oxml import parse_xml as parse_chart
from pptx.util import Pt
from xlsxwriter import Workbook

from monitor.reports.document import Chart
from monitor.reports.word.styles import ACCENT, RULE, SANS, TEXT_WIDTH

_COLOURS = (ACCENT, "B5AFA1")
"""One dark and one light, so that they differ in black and white too."""

_FRAME = f"""
<w:drawing {nsdecls("w", "wp", "a", "c", "r")}><wp:inline>
  <wp:extent cx="%(width)d" cy="%(height)d"/><wp:docPr id="%(number)d" name="Chart %(number)d"/>
  <a:graphic><a:graphicData uri="http://schemas.openxmlformats.org/drawingml/2006/chart">
    <c:chart r:id="%(relation)s"/>
  </a:graphicData></a:graphic>
</wp:inline></w:drawing>"""


def add_chart(paragraph: Paragraph, chart: Chart) -> None:
    package = paragraph.part.package
    name = PackURI(f"/word/charts/chart{chart.number}.xml")
    sheet_name = PackURI(f"/word/embeddings/chart{chart.number}.xlsx")
    sheet = Part(sheet_name, CONTENT_TYPE.SML_SHEET, _workbook(chart), package)
    space = _chart_space(chart)
    space.get_or_add_externalData().rId = "rId1"
    part = Part(name, CONTENT_TYPE.DML_CHART, serialize_part_xml(space), package)
    part.load_rel(RELATIONSHIP_TYPE.PACKAGE, sheet, "rId1")

    bars = len(chart.labels) * (2 + 3 * len(chart.series))
    frame = parse_xml(
        _FRAME
        % {
            "width": TEXT_WIDTH,
            "height": Mm(20 + bars if chart.shape == "bar" else 65),
            "number": chart.number,
            "relation": paragraph.part.relate_to(part, RELATIONSHIP_TYPE.CHART),
        }
    )
    frame.xpath(".//wp:docPr")[0].set("descr", chart.caption)
    paragraph.add_run().element.append(frame)


def _workbook(chart: Chart) -> bytes:
    """python-pptx's own would make a formula of an outlet whose name begins with =."""
    file = BytesIO()
    options = {"in_memory": True, "strings_to_formulas": False, "strings_to_urls": False}
    with Workbook(file, options) as workbook:
        sheet = workbook.add_worksheet()
        sheet.write_column(1, 0, chart.labels)
        for column, series in enumerate(chart.series, 1):
            sheet.write_column(0, column, [series.label, *series.numbers])
    return file.getvalue()


def _chart_space(chart: Chart) -> Any:
    data = CategoryChartData(number_format="#,##0")
    data.categories = chart.labels
    for series in chart.series:
        data.add_series(series.label, series.numbers)
    bars = chart.shape == "bar"
    shape = XL_CHART_TYPE.BAR_CLUSTERED if bars else XL_CHART_TYPE.LINE_MARKERS
    space = parse_chart(data.xml_bytes(shape))
    # Word would round the corners of a chart that does not say.
    space.chart.addprevious(parse_chart(f'<c:roundedCorners {nsdecls("c")} val="0"/>'))

    drawing = Drawing(space, None)
    drawing.font.name, drawing.font.size = SANS, Pt(9)
    drawing.has_title, drawing.has_legend = False, True
    drawing.legend.position, drawing.legend.include_in_layout = XL_LEGEND_POSITION.BOTTOM, False
    drawing.category_axis.major_tick_mark = XL_TICK_MARK.NONE
    drawing.value_axis.minimum_scale = 0
    (_style_bars if bars else _style_lines)(drawing)
    return space


def _style_bars(drawing: Drawing) -> None:
    drawing.category_axis.reverse_order = True
    drawing.value_axis.visible = drawing.value_axis.has_major_gridlines = False
    plot = drawing.plots[0]
    plot.gap_width, plot.has_data_labels = 60, True
    plot.data_labels.show_value = True
    for series, colour in zip(plot.series, _COLOURS, strict=False):
        series.format.fill.solid()
        series.format.fill.fore_color.rgb = RGBColor.from_string(colour)


def _style_lines(drawing: Drawing) -> None:
    axis = drawing.value_axis
    axis.major_gridlines.format.line.color.rgb = RGBColor.from_string(RULE)
    axis.format.line.fill.background()
    if max(value or 0 for series in drawing.series for value in series.values) <= 10:
        axis.major_unit = 1  # or Word would mark halves of an article
    dashes = (MSO_LINE.SOLID, MSO_LINE.DASH)
    for series, colour, dash in zip(drawing.series, _COLOURS, dashes, strict=False):
        line, marker = series.format.line, series.marker
        line.color.rgb, line.width, line.dash_style = RGBColor.from_string(colour), Pt(1.75), dash
        series.smooth, marker.style, marker.size = False, XL_MARKER_STYLE.CIRCLE, 5
        marker.format.fill.solid()
        marker.format.fill.fore_color.rgb = marker.format.line.color.rgb = line.color.rgb
