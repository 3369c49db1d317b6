"""Sets a figure up beside its preview. Closing it keeps the choices, as one step to undo."""

from collections.abc import Callable
from dataclasses import replace

from PySide6.QtCore import QRectF, QSize, Qt, Signal
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QCheckBox, QDialog, QLineEdit, QSizePolicy, QWidget

from slr_desktop.drawing.paper.figure import Figure
from slr_desktop.drawing.paper.pictures import Picture, pixels
from slr_desktop.drawing.theme import LIGHT, current_theme
from slr_desktop.gui.session.workers import Lane
from slr_desktop.gui.share.axis_controls import AxisControls
from slr_desktop.gui.share.size_controls import SizeControls
from slr_desktop.gui.widgets.basic import Text, describe
from slr_desktop.gui.widgets.commands import button
from slr_desktop.gui.widgets.layouts import column, form, row, scrolling
from slr_desktop.gui.widgets.tick_list import TickList
from slr_desktop.project.sharing import FigureChoices, Sharing
from slr_desktop.results.charts.log_axes import may_be_log
from slr_desktop.results.figures.plan import Subject, plan_figure
from slr_desktop.support.errors import Refusal


class Preview(QWidget):
    def __init__(self) -> None:
        super().__init__(accessibleName="Preview")
        self.picture: Picture | None = None
        self.setMinimumSize(300, 220)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)

    def sizeHint(self) -> QSize:
        return QSize(640, 440)

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.picture is None:
            return
        whole = QRectF(self.rect()).adjusted(1, 1, -1, -1)
        room = QRectF(whole.topLeft(), self.picture.extent.scaled(whole.size(), Qt.AspectRatioMode.KeepAspectRatio))
        room.moveCenter(whole.center())
        with QPainter(self) as painter:
            painter.setOpacity(1 if self.isEnabled() else 0.4)
            painter.setPen(current_theme()["rule"])
            painter.setBrush(LIGHT["paper"])
            painter.drawRect(room)
            self.picture.paint(painter, room)


class FigureDialog(QDialog):
    chosen = Signal(object)  # the project's `Sharing`, as the dialog closes

    def __init__(
        self,
        parent: QWidget,
        lane: Lane,
        subject: Subject,
        *,
        copy: Callable[[Sharing], object],
        save: Callable[[Sharing, QWidget], bool],
    ) -> None:
        """`save` says whether the user named a file."""
        super().__init__(parent)
        self.setWindowTitle("Figure")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._lane, self._subject, self._copy, self._save = lane, subject, copy, save
        self._layers, sharing = subject.layers, subject.project.sharing
        self._make_controls(sharing)
        self._lay_out()
        self._show_choices(subject.choices(sharing))

    @property
    def sharing(self) -> Sharing:
        title, caption = self._title.text(), self._caption.text()
        choices = replace(
            self._choices,
            title=None if title == self._subject.title else title,
            caption=None if caption == self._usual_caption else caption,
            x=self._x.choices,
            y=self._y.choices,
        )
        sharing = replace(self._subject.project.sharing, size=self._size.size, is_grey=self._grey.isChecked())
        return sharing.with_figure(choices)

    @property
    def _usual_caption(self) -> str:
        return self._subject.caption(self._subject.shown_layers(self._choices))

    def done(self, result: int) -> None:
        self._lane.cancel()
        self.chosen.emit(self.sharing)
        super().done(result)

    def _make_controls(self, sharing: Sharing) -> None:
        chart = self._subject.charts[0]
        self._title, self._caption = QLineEdit(placeholderText="none"), QLineEdit(placeholderText="none")
        describe(self._title, "Title", "Clear it for a paper that puts the title in the caption.")
        describe(self._caption, "Caption", "It is written under the plot.")
        x_may, y_may = may_be_log(chart)
        self._x = AxisControls(self, "X axis", chart.x_axis, may_be_log=x_may)
        self._y = AxisControls(self, "Y axis", chart.y_axis, may_be_log=y_may)
        self._ticks = TickList("Layers", "What the figure shows, of all that is on the plot.", 9)
        self._grey = QCheckBox("Grey, for print")
        self._grey.setChecked(sharing.is_grey)
        describe(self._grey, "Grey, for print", "Symbols and dashes tell the groups apart.")
        self._size = SizeControls(self, sharing.size)
        self.preview, self._message = Preview(), Text(ink="muted")
        self._copy_button = button("Copy", self._copy_figure, "Copy it as a picture, to paste into a document.")
        self._save_button = button("Save…", self._save_figure, "Save it as PNG, SVG or PDF.")
        self._ticks.flipped.connect(self._flip_layer)
        changes = (self._title.textEdited, self._caption.textEdited, self._grey.clicked)
        for signal in (*changes, self._x.changed, self._y.changed, self._size.changed):
            signal.connect(self._preview)

    def _lay_out(self) -> None:
        settings = QWidget()
        fields = form(settings)
        fields.setContentsMargins(0, 0, 6, 0)
        fields.addRow("Title", self._title)
        if self._subject.has_one_panel:
            self._x.add_to(fields)
        self._y.add_to(fields)
        fields.addRow("Caption", self._caption)
        fields.addRow("Show", self._ticks)
        fields.addRow("", self._grey)
        self._size.add_to(fields)
        page = QWidget()
        column(settings, None, on=page)
        side = scrolling(page)
        side.setFixedWidth(settings.minimumSizeHint().width() + side.verticalScrollBar().sizeHint().width())
        reset = button("Reset", self._reset, "Go back to the usual words, limits and layers of this figure.")
        buttons = row(reset, None, self._copy_button, self._save_button, button("Close", self.reject))
        column(row(side, column(self.preview, self._message), spacing=10), buttons, on=self, margin=12, spacing=10)
        self._save_button.setDefault(True)
        self.resize(QSize(1040, 560).boundedTo(self.screen().availableSize() * 0.92))

    def _show_choices(self, choices: FigureChoices) -> None:
        self._choices = choices
        self._title.setText(self._subject.title if choices.title is None else choices.title)
        self._caption.setText(self._usual_caption if choices.caption is None else choices.caption)
        self._caption.setCursorPosition(0)
        self._x.show_choices(choices.x)
        self._y.show_choices(choices.y)
        shown = self._subject.shown_layers(choices)
        self._ticks.offer([layer.name for layer in self._layers], [self._layers.index(layer) for layer in shown])
        self._preview()

    def _flip_layer(self, index: int) -> None:
        key, choices = self._layers[index].key, self._subject.choices(self.sharing)
        self._show_choices(choices.showing(key, flipped=key not in choices.flipped))

    def _reset(self) -> None:
        self._show_choices(self._choices.as_new)

    def _preview(self) -> None:
        subject, sharing = self._subject, self.sharing
        self._lane.start(lambda: Figure(plan_figure(subject, sharing)), self._show_figure, self._refuse)

    def _show_figure(self, figure: Figure) -> None:
        try:
            self.preview.picture = figure.paint()
        except Refusal as refusal:
            self._refuse(refusal)
            return
        width, height = pixels(self._size.size, self._size.size.dpi)
        self._say(f"As a PNG, {width:,} × {height:,} pixels. SVG and PDF stay sharp at any size.", is_sound=True)

    def _refuse(self, refusal: Refusal) -> None:
        self._say(str(refusal), is_sound=False)

    def _say(self, text: str, *, is_sound: bool) -> None:
        self._message.use_ink("muted" if is_sound else "warning")
        self._message.setText(text)
        for each in (self.preview, self._copy_button, self._save_button):
            each.setEnabled(is_sound)
        self.preview.update()

    def _copy_figure(self) -> None:
        self._copy(self.sharing)
        self.accept()

    def _save_figure(self) -> None:
        if self._save(self.sharing, self):
            self.accept()
