"""A figure, painted once and then played into a PNG, an SVG or a PDF at its true size. Always on white."""

from dataclasses import dataclass

from PySide6.QtCore import QBuffer, QMarginsF, QRectF, QSizeF
from PySide6.QtGui import QBrush, QImage, QPageSize, QPaintDevice, QPainter, QPdfWriter, QPen, QPicture
from PySide6.QtSvg import QSvgGenerator

from slr_desktop.drawing.theme import LIGHT
from slr_desktop.project.sharing import FigureSize
from slr_desktop.support.errors import require
from slr_desktop.support.formatting import printable

PICTURE_KINDS = {".png": "PNG picture", ".svg": "SVG drawing", ".pdf": "PDF drawing"}
_MOST_PIXELS = 100_000_000
_INCHES_TO_THE_METRE = 1 / 0.0254
_SVG_DPI = 960  # its size is given in whole dots


@dataclass(frozen=True, eq=False)
class Picture:
    """It holds no widget, so any one thread at a time may play it."""

    strokes: QPicture
    extent: QSizeF  # in the units of the strokes
    size: FigureSize
    description: str

    def content(self, suffix: str) -> bytes:
        return {".png": self.png, ".svg": self.svg, ".pdf": self.pdf}[suffix.lower()]()

    def image(self, dpi: float | None = None) -> QImage:
        dpi = dpi or self.size.dpi
        width, height = pixels(self.size, dpi)
        require(width * height <= _MOST_PIXELS, f"{width:,} × {height:,} pixels is too large. Lower the resolution.")
        image = QImage(width, height, QImage.Format.Format_RGB32)
        self._fill(image)
        image.setDotsPerMeterX(round(dpi * _INCHES_TO_THE_METRE))
        image.setDotsPerMeterY(round(dpi * _INCHES_TO_THE_METRE))
        return image

    def png(self) -> bytes:
        buffer = QBuffer()
        self.image().save(buffer, "PNG", 80)  # type: ignore[call-overload]
        return bytes(buffer.data().data())

    def svg(self) -> bytes:
        buffer, generator = QBuffer(), QSvgGenerator(QSvgGenerator.SvgVersion.Svg11)  # 1.2 Tiny cannot clip
        buffer.open(QBuffer.OpenModeFlag.WriteOnly)  # left to Qt, it would get carriage returns on Windows
        generator.setOutputDevice(buffer)
        generator.setResolution(_SVG_DPI)
        generator.setSize((QSizeF(*self.size.inches) * _SVG_DPI).toSize())
        generator.setViewBox(QRectF(0, 0, generator.width(), generator.height()))
        generator.setTitle(self.description)
        generator.setDescription("")
        self._fill(generator)
        return printable(bytes(buffer.data().data()).decode(errors="replace")).encode()

    def pdf(self) -> bytes:
        page = QPageSize(QSizeF(*self.size.inches), QPageSize.Unit.Inch, "", QPageSize.SizeMatchPolicy.ExactMatch)
        buffer = QBuffer()
        self._fill(pdf_writer(buffer, page, self.description))
        return bytes(buffer.data().data())

    def paint(self, painter: QPainter, room: QRectF) -> None:
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.LosslessImageRendering)
        painter.setPen(QPen())  # a stroke with the default pen was recorded without one
        painter.setBrush(QBrush())
        painter.translate(room.topLeft())
        painter.scale(room.width() / self.extent.width(), room.height() / self.extent.height())
        # Playing scales the strokes by the two devices' resolutions, which is not wanted.
        device = painter.device()
        painter.scale(
            self.strokes.logicalDpiX() / device.logicalDpiX(), self.strokes.logicalDpiY() / device.logicalDpiY()
        )
        painter.drawPicture(0, 0, self.strokes)
        painter.restore()

    def _fill(self, device: QPaintDevice) -> None:
        with QPainter(device) as painter:
            whole = QRectF(0, 0, device.width(), device.height())
            painter.fillRect(whole, LIGHT["paper"])
            self.paint(painter, whole)


def pixels(size: FigureSize, dpi: float) -> tuple[int, int]:
    width, height = size.inches
    return round(width * dpi), round(height * dpi)


def pdf_writer(buffer: QBuffer, page: QPageSize, title: str) -> QPdfWriter:
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(buffer)
    writer.setTitle(title)
    writer.setCreator("SLR Desktop")
    writer.setPageSize(page)
    writer.setPageMargins(QMarginsF())
    return writer
