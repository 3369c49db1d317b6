"""The Help menu's windows, and the message for an unexpected error."""

import traceback
from html import escape
from importlib import resources

from PySide6.QtCore import QSize, Qt, QUrl
from PySide6.QtGui import QGuiApplication, QImage, QTextCursor, QTextDocument, QTextLength
from PySide6.QtWidgets import QDialog, QMessageBox, QTextBrowser, QWidget

from slr_desktop import __version__
from slr_desktop.gui.widgets.banner import Banner
from slr_desktop.gui.widgets.layouts import column
from slr_desktop.results.wording.glossary import GLOSSARY

_PICTURE = "\ufffc"  # what stands for one in the text


def show_tutorial(parent: QWidget) -> None:
    source = resources.files("slr_desktop_resources") / "tutorial" / "README.md"
    text = _browser(parent, "Tutorial", QSize(920, 700))
    text.setSource(QUrl.fromLocalFile(str(source)))
    _shrink_pictures(text)


def show_glossary(parent: QWidget) -> None:
    terms = sorted(GLOSSARY, key=str.casefold)
    entries = (f"<p><b>{escape(term)}</b><br>{escape(GLOSSARY[term])}</p>" for term in terms)
    _browser(parent, "Glossary", QSize(560, 560)).setHtml("".join(entries))


def _browser(parent: QWidget, title: str, size: QSize) -> QTextBrowser:
    dialog, text = QDialog(parent), QTextBrowser(openLinks=False)
    text.setAccessibleName(title)
    text.document().setDocumentMargin(14)
    dialog.setWindowTitle(title)
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    column(text, on=dialog)
    dialog.resize(size.boundedTo(parent.size()))
    dialog.show()
    return text


def _shrink_pictures(text: QTextBrowser) -> None:
    document = text.document()
    room = text.width() - 2 * (document.documentMargin() + text.verticalScrollBar().sizeHint().width())
    width = int(room * text.devicePixelRatioF())
    cursor = QTextCursor(document)
    while not (cursor := document.find(_PICTURE, cursor)).isNull():
        picture = cursor.charFormat().toImageFormat()
        # The browser would shrink it by dropping pixels, which garbles the text in it.
        address = text.source().resolved(QUrl(picture.name()))
        image = QImage(address.toLocalFile())
        smaller = image.scaledToWidth(min(width, image.width()), Qt.TransformationMode.SmoothTransformation)
        smaller.setDevicePixelRatio(text.devicePixelRatioF())
        document.addResource(QTextDocument.ResourceType.ImageResource, address, smaller)
        picture.setMaximumWidth(QTextLength(QTextLength.Type.PercentageLength, 100))
        cursor.setCharFormat(picture)
    # Qt lays a long text out bit by bit. An edit meanwhile leaves the later paragraphs with no height.
    document.markContentsDirty(0, document.characterCount())


def show_about(parent: QWidget) -> None:
    QMessageBox.about(
        parent,
        "About SLR Desktop",
        f"SLR Desktop {__version__}\nPoint-and-click linear regression. It makes no network calls.\n\n"
        "MIT licence. Built on Qt and PySide6 (LGPL 3), pyqtgraph, numpy, pandas, Arrow and SciPy.",
    )


def show_unexpected(banner: Banner, error: BaseException) -> None:
    details = f"SLR Desktop {__version__}\n{''.join(traceback.format_exception(error))}"
    buttons = {"Copy details": lambda: QGuiApplication.clipboard().setText(details), "Dismiss": banner.hide}
    banner.say(
        f"Something unexpected went wrong ({type(error).__name__}: {str(error)[:200]}). Your work is still open.",
        buttons,
    )
