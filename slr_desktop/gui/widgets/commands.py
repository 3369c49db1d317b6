"""Every command is made here. Menus, keys and tool buttons take no focus, so each first commits what is being typed."""

import sys
from collections.abc import Callable

from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QPushButton, QSizePolicy, QToolButton, QWidget

from slr_desktop.gui.widgets.basic import caption, describe, tool_button
from slr_desktop.gui.widgets.fields import commit_typing

# A Mac's delete key sends Backspace, and its F11 shows the desktop. The stand-ins work on every system.
_MAC_STAND_INS = {"Del": "Backspace", "F11": "Ctrl+Shift+M"}


def run_command(source: QWidget, run: Callable[[], object]) -> None:
    commit_typing(source)
    run()


def button(text: str, on_click: Callable[[], object], explanation: str = "", longest: int = 40) -> QPushButton:
    made = QPushButton(caption(text, longest))
    made.setAutoDefault(False)
    made.setSizePolicy(QSizePolicy.Policy.Maximum, QSizePolicy.Policy.Fixed)
    describe(made, text, explanation)
    made.clicked.connect(lambda: run_command(made, on_click))
    return made


def flat_button(text: str, on_click: Callable[[], object], explanation: str = "", name: str = "") -> QToolButton:
    """`name` is for a screen reader, where the text alone would not tell it from others."""
    made = tool_button(text, explanation)
    made.setAccessibleName(name or text)
    made.clicked.connect(lambda: run_command(made, on_click))
    return made


def action(
    parent: QWidget,
    text: str,
    run: Callable[[], object],
    keys: QKeySequence.StandardKey | str = "",
    *,
    checkable: bool = False,
) -> QAction:
    made = QAction(text, parent, checkable=checkable)
    made.setShortcuts(_shortcuts(keys))
    made.triggered.connect(lambda: run_command(parent, run))
    return made


def _shortcuts(keys: QKeySequence.StandardKey | str) -> list[QKeySequence]:
    """A menu shows the first of them."""
    usual = QKeySequence.keyBindings(keys) if isinstance(keys, QKeySequence.StandardKey) else [QKeySequence(keys)]
    stand_ins = [QKeySequence(stand_in) for key, stand_in in _MAC_STAND_INS.items() if QKeySequence(key) in usual]
    return stand_ins + usual if sys.platform == "darwin" else usual + stand_ins
