"""From charts to pixels. The only user of pyqtgraph."""

# pyqtgraph binds to PyQt6 where that is installed, unless PySide6 came first.
import PySide6.QtCore  # noqa: F401
