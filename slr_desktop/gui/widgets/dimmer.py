"""Makes results look stale while newer ones are on their way."""

from PySide6.QtCore import QEvent, QObject, Qt, QTimer
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

_DIM_AFTER_MS = 150  # quicker work would only flicker
_VEIL_OPACITY = 0.65


class Dimmer(QTimer):
    def __init__(self, *widgets: QWidget) -> None:
        super().__init__(widgets[0], singleShot=True, interval=_DIM_AFTER_MS)
        self._veils = [_Veil(widget) for widget in widgets]
        self.timeout.connect(self._dim)

    def set_stale(self, is_stale: bool) -> None:
        if is_stale and not self.isActive():
            self.start()
        elif not is_stale:
            self.stop()
            for veil in self._veils:
                veil.lift()

    def _dim(self) -> None:
        for veil in self._veils:
            veil.cover()


class _Veil(QWidget):
    """Qt's opacity effect would blend a plot with its own last picture, as nothing is painted behind a plot."""

    def __init__(self, covered: QWidget) -> None:
        super().__init__(covered)
        self._covered = covered
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.hide()

    def cover(self) -> None:
        self._covered.installEventFilter(self)
        self.setGeometry(self._covered.rect())
        self.raise_()
        self.show()

    def lift(self) -> None:
        self._covered.removeEventFilter(self)
        self.hide()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() is QEvent.Type.Resize:
            self.setGeometry(self._covered.rect())
        return False

    def paintEvent(self, event: QPaintEvent) -> None:
        colour = self.palette().color(self._covered.backgroundRole())
        colour.setAlphaF(_VEIL_OPACITY)
        with QPainter(self) as painter:
            painter.fillRect(event.rect(), colour)
