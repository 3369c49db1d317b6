"""The menus and the toolbar."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Qt
from PySide6.QtGui import QAction, QActionGroup, QKeySequence
from PySide6.QtWidgets import QMainWindow, QMenu, QToolBar, QToolButton, QWidget

from slr_desktop.gui.filters.filter_bar import FilterBar
from slr_desktop.gui.session.document import Document
from slr_desktop.gui.session.opener import Opener
from slr_desktop.gui.session.preferences import recent_files
from slr_desktop.gui.session.reloader import Reloader
from slr_desktop.gui.session.saver import Saver
from slr_desktop.gui.shell import appearance, help, text_size
from slr_desktop.gui.shell.projector import Projector
from slr_desktop.gui.widgets.basic import ShortLabel, caption, tooltip
from slr_desktop.gui.widgets.commands import action
from slr_desktop.project.examples import TOPICS
from slr_desktop.results.wording.sentences import table_size

if TYPE_CHECKING:
    from slr_desktop.gui.shell.workspace import Workspace

Keys = QKeySequence.StandardKey


class Menus(QObject):
    def __init__(
        self, window: QMainWindow, document: Document, opener: Opener, reloader: Reloader, saver: Saver
    ) -> None:
        super().__init__(window)
        self._window, self._document, self._opener = window, document, opener
        self._file, self._edit, self._view, help_menu = (
            window.menuBar().addMenu(name) for name in ("&File", "&Edit", "&View", "&Help")
        )
        self._examples, self.recent = QMenu("E&xamples", window), QMenu("Open &recent", window)
        self._export, self._copy = QMenu("&Export", window), QMenu("C&opy results", window)
        for examples in TOPICS.values():
            self._examples.addSeparator()
            for each in examples:
                text = f"{each.title}: {each.shows} ({each.credit})"
                self._add(self._examples, text, partial(opener.open_example, each))
        self.recent.aboutToShow.connect(self._list_recent_files)

        self._add(self._file, "&New table", opener.new_table, Keys.New)
        self._add(self._file, "New &canvas", opener.new_canvas, "Ctrl+Shift+N")
        self.open = self._add(self._file, "&Open…", opener.choose_file, Keys.Open)
        self._file.addMenu(self.recent)
        self._file.addMenu(self._examples)
        self.paste = self._add(self._file, "&Paste as new table", opener.paste)
        self.paste.setShortcuts([QKeySequence("Ctrl+Shift+V"), QKeySequence(Keys.Paste)])
        self._file.addSeparator()
        self.reload = self._add(self._file, "Re&load", reloader.reload, "F5")
        self.import_options = self._add(self._file, "&Import options…", reloader.edit_import_options, "Ctrl+I")
        self.test_file = self._add(self._file, "Test on a &file…", opener.choose_test_file)
        self._file.addSeparator()
        self.save = self._add(self._file, "&Save project", saver.save, Keys.Save)
        self.save_as = self._add(self._file, "Save project &as…", partial(saver.save, ask_where=True), "Ctrl+Shift+S")
        self.report = self._add(self._file, "Repor&t…", self._write_report, "Ctrl+R")
        self.figure = self._add(self._file, "&Figure…", self._make_figure, "Ctrl+G")
        self._file.addMenu(self._export)
        self._share = QMenu("Share", window)
        self._share.addActions([self.report, self.figure, self._copy.menuAction(), self._export.menuAction()])
        self._file.addSeparator()
        self._add(self._file, "&Quit", window.close, "Ctrl+Q")
        self.undo = self._add(self._edit, "&Undo", document.undo, Keys.Undo)
        self.redo = self._add(self._edit, "&Redo", document.redo)
        self.redo.setShortcuts([QKeySequence("Ctrl+Shift+Z"), QKeySequence("Ctrl+Y")])
        self._add_themes(self._view.addMenu("&Theme"))
        self._add_text_sizes(self._view.addMenu("Text si&ze"))
        self._add(help_menu, "&Tutorial", partial(help.show_tutorial, window))
        self._add(help_menu, "&Glossary", partial(help.show_glossary, window), "F1")
        self._add(help_menu, "&About", partial(help.show_about, window))

        self.table_name, self.filters = ShortLabel(widest=600), FilterBar(document)
        self._workspace: Workspace | None = None
        self._fill_toolbar(window.addToolBar("Main"))
        for signal in (document.project_changed, document.analysed, document.saved, document.best_line_hidden):
            signal.connect(self._show_state)
        self._show_state()

    def add_commands_of(self, workspace: Workspace) -> None:
        self._workspace = workspace
        exports, plots, commands = workspace.exports, workspace.plot_panel.plots, workspace.commands
        self._add(self._export, "&Data with fitted values…", exports.data)
        self._add(self._export, "&Plot…", self._make_figure)
        self._add(self._export, "Python &script…", exports.script)
        for text, run in workspace.copy_commands().items():
            self._add(self._copy, text, run)

        self.paste.setShortcut("Ctrl+Shift+V")  # from now on, the table's own Paste has the usual keys
        for group in (commands.for_cells, commands.for_rows):
            self._edit.addSeparator()
            self._edit.addActions(group)
        self._edit.addSeparator()
        self._add(self._edit, "&Filter rows…", self.filters.start_filter, "Ctrl+F")
        self._edit.addActions([commands.keep_value, commands.drop_value])
        self._add(self._edit, "Add a computed c&olumn…", workspace.formula_bar.start)
        commands.filter_requested.connect(self.filters.start_filter)
        self._edit.addMenu("Res&hape").addActions(commands.for_shape)
        column_menu = self._edit.addMenu("Colu&mn")
        column_menu.aboutToShow.connect(partial(commands.fill_column_menu, column_menu))
        self._edit.addSeparator()
        self._edit.addMenu(self._copy)

        self._view.addMenu(workspace.plot_panel.tools.layer_menu)
        self._add(self._view, "&Reset the plot's view", plots.reset_views, "Ctrl+0")
        self._add(self._view, "&Full screen for the plot", Projector(self._window, workspace).toggle, "F11")
        self._add(self._view, "Go to the &prediction box", workspace.prediction.focus, "Ctrl+L")
        self._view.addSeparator()
        tabs = workspace.pages.bar
        for index in range(tabs.count()):
            self._add(self._view, tabs.tabText(index), partial(tabs.setCurrentIndex, index), f"Ctrl+{index + 1}")

    def _add(self, menu: QMenu, text: str, run: Callable[[], object], keys: Keys | str = "") -> QAction:
        made = action(menu, text, run, keys)
        menu.addAction(made)
        return made

    def _add_themes(self, menu: QMenu) -> None:
        group = QActionGroup(menu)
        for name in appearance.ThemeChoice:
            choice = group.addAction(self._add(menu, name, partial(appearance.choose_theme, name)))
            choice.setCheckable(True)
            choice.setChecked(name == appearance.chosen_theme())

    def _add_text_sizes(self, menu: QMenu) -> None:
        larger = self._add(menu, "&Larger", partial(text_size.step_text_size, 1))
        larger.setShortcuts([QKeySequence("Ctrl++"), QKeySequence("Ctrl+=")])
        self._add(menu, "&Smaller", partial(text_size.step_text_size, -1), "Ctrl+-")
        self._add(menu, "&Usual size", partial(text_size.choose_percent, text_size.USUAL))

    def _fill_toolbar(self, toolbar: QToolBar) -> None:
        toolbar.setMovable(False)
        toolbar.toggleViewAction().setVisible(False)
        self.table_name.setContentsMargins(10, 0, 4, 0)
        parts: list[tuple[str, QAction | QWidget]] = [
            ("Open", self.open),
            ("Paste", self.paste),
            ("Examples", self._examples.menuAction()),
            ("", self.table_name),
            ("", self.filters),
            ("Import options", self.import_options),
            ("Undo", self.undo),
            ("Redo", self.redo),
            ("Share", self._share.menuAction()),
            ("Save", self.save),
        ]
        for name, part in parts:
            if isinstance(part, QWidget):
                toolbar.addWidget(part)
                continue
            part.setIconText(f"{name}  " if part.menu() else name)
            toolbar.addAction(part)
            if isinstance(tool := toolbar.widgetForAction(part), QToolButton):
                tool.setAccessibleName(name)
                tool.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextOnly)
                tool.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)

    def _list_recent_files(self) -> None:
        self.recent.clear()
        for path in recent_files():
            self._add(
                self.recent,
                f"{caption(path.name)}  ({caption(path.parent.name)})",
                partial(self._opener.open_file, path),
            )
        if self.recent.isEmpty():
            self.recent.addAction("No files yet").setEnabled(False)

    def _write_report(self) -> None:
        if self._workspace:
            self._workspace.exports.report(self._workspace.brief)

    def _make_figure(self) -> None:
        if self._workspace:
            self._workspace.exports.save_plot(*self._workspace.plot_panel.plots.shown)

    def _show_state(self) -> None:
        document, history = self._document, self._document.history
        origin = document.project.table.origin if history else None
        _name_the_step(self.undo, "Undo", history.undo_name if history else "")
        _name_the_step(self.redo, "Redo", history.redo_name if history else "")
        came_from_a_file = bool(origin and (origin.path or origin.modified_ns))
        self.reload.setEnabled(came_from_a_file)
        self.import_options.setEnabled(came_from_a_file or bool(origin and origin.pasted))
        for each in (self.save, self.save_as, self.test_file):
            each.setEnabled(history is not None)
        may_show_the_fit = not (document.is_stale or document.is_best_line_hidden)
        for each in (self.figure, self._export.menuAction(), self._copy.menuAction()):
            each.setEnabled(document.analysis is not None and may_show_the_fit)
        for each in (self.report, self._share.menuAction()):
            each.setEnabled(document.watched is not None and may_show_the_fit)
        self.table_name.say(table_size(document.project) if history else "")


def _name_the_step(command: QAction, verb: str, step: str) -> None:
    command.setEnabled(bool(step))
    command.setText(f"&{verb} {caption(step[0].lower() + step[1:])}" if step else f"&{verb}")
    command.setToolTip(tooltip(f"{verb}: {step}" if step else ""))
