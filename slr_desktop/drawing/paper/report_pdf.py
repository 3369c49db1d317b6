"""The report as a PDF, with vector figures. Qt lays out each block, but ignores the CSS that keeps blocks together."""

from collections.abc import Mapping
from dataclasses import dataclass

from PySide6.QtCore import QBuffer, QRectF, QSizeF, Qt
from PySide6.QtGui import QAbstractTextDocumentLayout, QPageSize, QPainter, QPdfWriter, QTextDocument

from slr_desktop.drawing.paper.figure import print_font
from slr_desktop.drawing.paper.pictures import Picture, pdf_writer
from slr_desktop.drawing.theme import PRINT
from slr_desktop.results.formats.as_html import markup, masthead, style_sheet
from slr_desktop.results.report.blocks import (
    MARGIN_MM,
    PAPER_MM,
    TEXT_WIDTH_CM,
    Block,
    Heading,
    NumberedFigure,
    NumberedTable,
    Report,
)
from slr_desktop.support.progress import checkpoint

_DPI = 96  # that of CSS
_MM = _DPI / 25.4
_WIDTH = 10 * TEXT_WIDTH_CM * _MM
_TALLEST_KEPT_WHOLE = 0.3  # of the page
_START_OF_A_LONG_BLOCK = 130
_GAPS = {Heading: 20, NumberedTable: 12, NumberedFigure: 10}
_USUAL_GAP = 7
_OVERHANG = 18  # a line may stand in the margin, rather than alone on the next page


@dataclass(frozen=True, eq=False)
class _Slab:
    """A block that is laid out. Any picture stands above its text."""

    text: QTextDocument
    html: str
    gap: float
    picture: Picture | None = None
    is_heading: bool = False

    @property
    def picture_height(self) -> float:
        return self.picture.size.inches[1] * _DPI if self.picture else 0

    @property
    def height(self) -> float:
        return self.picture_height + self.text.size().height()


def as_pdf(report: Report, pictures: Mapping[NumberedFigure, Picture]) -> bytes:
    buffer, paper = QBuffer(), QSizeF(*PAPER_MM[report.paper])
    writer = pdf_writer(buffer, QPageSize(paper, QPageSize.Unit.Millimeter), report.title)
    writer.setAuthor(report.author)
    writer.setResolution(_DPI)
    flow = _Flow(writer, (paper.height() - 2 * MARGIN_MM) * _MM)
    slabs = [flow.slab(masthead(report), 0), *(_slab(flow, block, pictures) for block in report.blocks)]
    for slab, following in zip(slabs, [*slabs[1:], None], strict=True):
        flow.place(slab, following if slab.is_heading else None)
    flow.print_pages()
    return bytes(buffer.data().data())


@dataclass(frozen=True)
class _Placed:
    slab: _Slab
    top: float  # on its page
    offset: float = 0  # into its text, on the later pages of a long one


class _Flow:
    def __init__(self, writer: QPdfWriter, page_height: float) -> None:
        self._writer, self._height, self._style = writer, page_height, style_sheet()
        self._pages: list[list[_Placed]] = [[]]
        self._used = 0.0

    def slab(self, html: str, gap: float, picture: Picture | None = None, *, is_heading: bool = False) -> _Slab:
        checkpoint()
        text = QTextDocument(documentMargin=0, defaultStyleSheet=self._style, indentWidth=20)
        text.documentLayout().setPaintDevice(self._writer)
        text.setUseDesignMetrics(True)
        text.setHtml(f"<body>{html}</body>")
        text.setTextWidth(_WIDTH)
        return _Slab(text, html, gap, picture, is_heading)

    def place(self, slab: _Slab, kept_with: _Slab | None) -> None:
        needed = sum(each.gap + self._start_of(each) for each in (slab, kept_with) if each)
        if self._used and self._used + needed > self._height + _OVERHANG:
            self._pages.append([])
            self._used = 0
        top = self._used + slab.gap if self._used else 0
        if top + slab.height <= self._height + _OVERHANG or slab.picture:
            self._pages[-1].append(_Placed(slab, top))
            self._used = top + slab.height
        else:
            self._place_across_pages(slab, top)

    def print_pages(self) -> None:
        with QPainter(self._writer) as painter:
            for number, page in enumerate(self._pages, 1):
                checkpoint(number / len(self._pages))
                if number > 1:
                    self._writer.newPage()
                painter.resetTransform()
                painter.translate((self._writer.width() - _WIDTH) / 2, MARGIN_MM * _MM)
                for placed in page:
                    self._draw(painter, placed)
                painter.setPen(PRINT["text"])
                painter.setFont(print_font(12))
                footer = QRectF(0, self._height + 8 * _MM, _WIDTH, 6 * _MM)
                painter.drawText(footer, Qt.AlignmentFlag.AlignRight, f"{number} of {len(self._pages)}")

    def _start_of(self, slab: _Slab) -> float:
        """How much of it must fit on the page where it starts."""
        is_kept_whole = slab.picture or slab.height <= _TALLEST_KEPT_WHOLE * self._height
        return slab.height if is_kept_whole else _START_OF_A_LONG_BLOCK

    def _place_across_pages(self, slab: _Slab, top: float) -> None:
        """Qt breaks it, and repeats a table's header. An empty line stands for what is on the page already."""
        spacer = f'<p style="margin:0;line-height:{top:.0f}px;-qt-line-height-type:fixed">&nbsp;</p>' if top else ""
        slab = self.slab(spacer + slab.html, 0)
        slab.text.setPageSize(QSizeF(_WIDTH, self._height))
        for page in range(slab.text.pageCount()):
            if page:
                self._pages.append([])
            self._pages[-1].append(_Placed(slab, 0, page * self._height))
        end = slab.text.documentLayout().blockBoundingRect(slab.text.lastBlock()).bottom()
        self._used = end - self._pages[-1][-1].offset

    def _draw(self, painter: QPainter, placed: _Placed) -> None:
        """`QTextDocument.drawContents` would take its colour from a dark theme."""
        slab = placed.slab
        if slab.picture:
            slab.picture.paint(painter, QRectF(0, placed.top, _WIDTH, slab.picture_height))
        context = QAbstractTextDocumentLayout.PaintContext()
        context.palette, context.clip = PRINT.palette(), QRectF(-2, placed.offset, 2 * _WIDTH, self._height)
        painter.save()
        painter.translate(0, placed.top + slab.picture_height - placed.offset)
        painter.setClipRect(context.clip)
        slab.text.documentLayout().draw(painter, context)
        painter.restore()


def _slab(flow: _Flow, block: Block, pictures: Mapping[NumberedFigure, Picture]) -> _Slab:
    picture = pictures[block] if isinstance(block, NumberedFigure) else None
    gap = _GAPS.get(type(block), _USUAL_GAP)
    return flow.slab(markup(block), gap, picture, is_heading=isinstance(block, Heading))
