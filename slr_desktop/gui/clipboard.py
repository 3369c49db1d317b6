"""Puts tables on the clipboard so that they paste into Word and Excel as tables."""

from collections.abc import Sequence

from PySide6.QtCore import QMimeData
from PySide6.QtGui import QGuiApplication

from slr_desktop.results.as_html import clipboard_table
from slr_desktop.results.as_text import tab_separated

_MOST_HTML_ROWS = 5000


def table_formats(rows: Sequence[Sequence[str]]) -> tuple[str, str]:
    """As text and as HTML. It may be called from a worker."""
    return tab_separated(rows), clipboard_table(rows) if len(rows) <= _MOST_HTML_ROWS else ""


def copy_table(formats: tuple[str, str]) -> None:
    data = QMimeData()
    data.setText(formats[0])
    if formats[1]:
        data.setHtml(formats[1])
    QGuiApplication.clipboard().setMimeData(data)
