"""Parts that stand side by side, or one above the other where the page is narrow."""

from PySide6.QtCore import QSize, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QBoxLayout, QSizePolicy, QWidget

from slr_desktop.gui.widgets.layouts import row

_NARROWEST_PART = 44  # characters


class Beside(QWidget):
    stacked = Signal(bool)

    def __init__(self, *parts: QWidget, shares: tuple[int, int] = (1, 1)) -> None:
        super().__init__()
        self._layout = row(on=self, spacing=10)
        for part, share in zip(parts, shares, strict=True):
            policy = part.sizePolicy()
            policy.setHorizontalPolicy(QSizePolicy.Policy.Ignored)  # so they keep their shares whatever they hold
            part.setSizePolicy(policy)
            self._layout.addWidget(part, share)

    def minimumSizeHint(self) -> QSize:
        return QSize(1, super().minimumSizeHint().height())

    def resizeEvent(self, event: QResizeEvent) -> None:
        is_narrow = self.width() < self._layout.count() * _NARROWEST_PART * self.fontMetrics().averageCharWidth()
        direction = QBoxLayout.Direction.TopToBottom if is_narrow else QBoxLayout.Direction.LeftToRight
        if direction != self._layout.direction():
            self._layout.setDirection(direction)
            self.stacked.emit(is_narrow)
