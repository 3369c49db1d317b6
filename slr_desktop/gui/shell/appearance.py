"""Light, dark or high in contrast, as the system has it unless the user chooses."""

from enum import StrEnum

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QColor, QGuiApplication, QPalette
from PySide6.QtWidgets import QApplication, QToolTip

from slr_desktop.drawing.theme import DARK, LIGHT, Theme, high_contrast, use_theme
from slr_desktop.gui.session.preferences import preference, set_preference

_BUTTONS = ("QComboBox", "QPushButton", "QToolButton", "QAbstractSpinBox", "QScrollBar")


class ThemeChoice(StrEnum):
    SYSTEM = "System"
    LIGHT = "Light"
    DARK = "Dark"
    HIGH_CONTRAST = "High contrast"


def chosen_theme() -> ThemeChoice:
    stored = preference("theme", "")
    return next((each for each in ThemeChoice if each == stored), ThemeChoice.SYSTEM)


def choose_theme(choice: ThemeChoice) -> None:
    set_preference("theme", choice.value)
    apply_theme()


def system_wants_contrast() -> bool:
    hints = QGuiApplication.styleHints()  # PySide forgets its children as soon as it has no name
    return hints.accessibility().contrastPreference() == Qt.ContrastPreference.HighContrast


def follow_the_system() -> None:
    hints = QGuiApplication.styleHints()
    hints.colorSchemeChanged.connect(apply_theme)
    hints.accessibility().contrastPreferenceChanged.connect(apply_theme)
    apply_theme()


def _wanted_theme() -> Theme:
    own = {
        ThemeChoice.LIGHT: LIGHT,
        ThemeChoice.DARK: DARK,
        ThemeChoice.HIGH_CONTRAST: high_contrast(QPalette(QColor("black"))),
    }
    if chosen_theme() in own:
        return own[chosen_theme()]
    if system_wants_contrast():
        QApplication.setPalette(QPalette())  # which gives back the system's
        return high_contrast(QApplication.palette())
    return DARK if QGuiApplication.styleHints().colorScheme() == Qt.ColorScheme.Dark else LIGHT


def apply_theme() -> None:
    theme = _wanted_theme()
    use_theme(theme)
    palette = theme.palette()
    QApplication.setPalette(palette)
    QToolTip.setPalette(palette)
    # Fusion outlines tick boxes and fields in a darker shade of the window's colour, which vanishes on a dark one.
    outlined = QPalette(palette)
    if theme["window"].lightness() < 128:
        outlined.setColor(QPalette.ColorRole.Window, theme["guide"])
    for name in ("QCheckBox", "QListWidget", "QLineEdit", *_BUTTONS):
        QApplication.setPalette(outlined, name)  # type: ignore[arg-type]
    for widget in QApplication.allWidgets():  # those with colours of their own would not hear of it
        QApplication.sendEvent(widget, QEvent(QEvent.Type.PaletteChange))
