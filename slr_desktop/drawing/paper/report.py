"""Writes the report as a PDF, a web page or a docx. Only `paint` needs the GUI thread."""

import sys
from pathlib import Path

from PySide6.QtWidgets import QApplication

from slr_desktop.drawing.paper.figure import Figure
from slr_desktop.drawing.paper.pictures import Picture
from slr_desktop.drawing.paper.report_pdf import as_pdf
from slr_desktop.files.atomic import protect_sources, replacing
from slr_desktop.results.formats.as_html import as_html
from slr_desktop.results.report.blocks import NumberedFigure
from slr_desktop.results.report.brief import Brief
from slr_desktop.results.report.contents import describe_report
from slr_desktop.support.errors import require
from slr_desktop.support.progress import checkpoint

REPORT_KINDS = {".pdf": "PDF", ".docx": "Word document", ".html": "Web page"}


class ReportFile:
    """Making one visits every row, so do that in a worker."""

    def __init__(self, brief: Brief, path: Path) -> None:
        self.path, self._suffix = path, path.suffix.lower()
        require(self._suffix in (*REPORT_KINDS, ".htm"), f"{path.name} must end in .html, .pdf or .docx.")
        protect_sources(path, brief.analysis.project)
        self._report = describe_report(brief)
        self._unpainted = {each: Figure(each.plan) for each in self._report.figures}
        self._pictures: dict[NumberedFigure, Picture] = {}

    def paint(self) -> bool:
        """Paint one more figure, and say whether there was one."""
        if not self._unpainted:
            return False
        numbered, figure = self._unpainted.popitem()
        self._pictures[numbered] = figure.paint()
        return True

    def write(self) -> None:
        content = self._content()
        with replacing(self.path) as stream:
            stream.write(content)

    def _content(self) -> bytes:
        if self._suffix == ".pdf":
            return as_pdf(self._report, self._pictures)
        pngs = {}
        for numbered, picture in self._pictures.items():
            checkpoint()
            pngs[numbered] = picture.png()
        if self._suffix == ".docx":
            from slr_desktop.results.formats.as_docx import as_docx  # python-docx is slow to import

            return as_docx(self._report, pngs)
        return as_html(self._report, pngs)


def write_report_offscreen(brief: Brief, path: Path) -> None:
    report = ReportFile(brief, path)
    if not QApplication.instance():
        # Windows finds no fonts offscreen, and always has a desktop.
        QApplication(["slr", *([] if sys.platform == "win32" else ["-platform", "offscreen"])])
    while report.paint():
        pass
    report.write()
