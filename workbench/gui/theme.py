"""Colours and type: quiet chrome, one accent, light and dark."""

from dataclasses import asdict, dataclass

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QFont, QGuiApplication, QPalette
from PySide6.QtWidgets import QApplication

from workbench.gui import preferences


@dataclass
class Colours:
    chrome: str = "#f4f3f0"
    paper: str = "#ffffff"
    line: str = "#e3e1db"
    faint: str = "#f3f2ee"
    text: str = "#23262b"
    muted: str = "#686d76"
    accent: str = "#14707a"
    on_accent: str = "#ffffff"
    current: str = "#f0f7f7"
    selection: str = "#c4e3e6"
    bar: str = "#a9b1ba"
    good: str = "#25773f"
    good_wash: str = "#d9f1df"
    caution: str = "#8f5c00"
    caution_wash: str = "#fcefcc"
    bad: str = "#b8352b"
    bad_wash: str = "#fbe2df"


_DARK = Colours(
    "#1d2024", "#25282d", "#393d44", "#2c3036", "#e4e5e7", "#9ba1ab", "#5fc2cc", "#10292c", "#293439", "#2f5a61",
    "#727b87", "#7bcf95", "#27452f", "#e5b75c", "#4a3e21", "#f28b82", "#502f2d",
)  # fmt: skip
colours = Colours()
"""Always those in use."""

_LATIN = ["Segoe UI", "Helvetica Neue", "Noto Sans", "DejaVu Sans"]
_HAN = {
    "Hans": ["Microsoft YaHei UI", "PingFang SC", "Noto Sans CJK SC", "Source Han Sans SC"],
    "Hant": ["Microsoft JhengHei UI", "PingFang TC", "Noto Sans CJK TC", "Source Han Sans TC"],
}
_SIZES = {"title": 21, "heading": 18, "pane": 14, "note": 14, "header": 14}
ZOOMS = range(70, 201, 10)

_STYLE = """
QMainWindow::separator {{ background: {line}; width: 1px; height: 1px; }}
QSplitter::handle {{ background: {line}; }}
QMenuBar, QStatusBar, #top, #strip, #title {{ background: {chrome}; }}
QStatusBar {{ border-top: 1px solid {line}; color: {muted}; }}
QStatusBar::item {{ border: 0; }}
#top, #strip {{ border-bottom: 1px solid {line}; }}
QLabel[role="muted"] {{ color: {muted}; }}
QLabel[role="hint"] {{ color: {muted}; font-size: 11px; }}
QLabel[role="heading"] {{ font-weight: 600; }}
QLabel[role="title"] {{ font-size: 24px; }}
#sheet {{ background: {paper}; }}
QPushButton, QToolButton {{ border: 1px solid {line}; border-radius: 5px; padding: 4px 12px; background: {paper}; }}
QPushButton:hover, QToolButton:hover {{ border-color: {bar}; }}
QPushButton:focus {{ border-color: {accent}; }}
QPushButton:default, QPushButton[role="primary"] {{ background: {accent}; border-color: {accent}; color: {on_accent}; }}
QPushButton:disabled, QPushButton[role="primary"]:disabled {{ color: {bar}; background: {chrome};
    border-color: {line}; }}
QPushButton[role="flat"], QToolButton {{ border-color: transparent; background: transparent; padding: 2px 7px; }}
QPushButton[role="flat"] {{ color: {muted}; }}
QPushButton[role="flat"]:checked, QToolButton:checked {{ background: {selection}; color: {text}; }}
QPushButton[role="flat"]:hover, QPushButton[role="flat"]:focus {{ border-color: {bar}; }}
QLineEdit {{ border: 1px solid {line}; border-radius: 5px; padding: 3px 6px; background: {paper}; }}
QLineEdit:focus {{ border-color: {accent}; }}
QRadioButton::indicator {{ width: 12px; height: 12px; border: 1px solid {muted}; border-radius: 7px; }}
QRadioButton::indicator:checked {{ background: {accent}; border-color: {accent}; }}
QCheckBox::indicator:unchecked, QAbstractItemView::indicator:unchecked {{
    width: 12px; height: 12px; border: 1px solid {muted}; border-radius: 2px; }}
QTextBrowser, QTableView, QTreeView, QListWidget {{ border: 0; background: {paper}; }}
QDialog QTableView, QDialog QListWidget {{ border: 1px solid {line}; }}
QHeaderView::section {{ background: {paper}; color: {muted};
    border: 0; border-bottom: 1px solid {line}; padding: 5px 8px; }}
QTableView::item {{ padding: 0 6px; }}
QTableView::item:selected, QListWidget::item:selected {{ background: {selection}; color: {text}; }}
QTreeView::item {{ padding: 3px 2px; }}
QTreeView::item:selected {{ background: {selection}; color: {text}; }}
QTabWidget::pane {{ border: 0; border-top: 1px solid {line}; }}
QTabBar {{ qproperty-drawBase: 0; }}
QTabBar::tab {{ padding: 6px 14px; color: {muted}; background: transparent; border-bottom: 2px solid transparent; }}
QTabBar::tab:selected {{ color: {text}; border-bottom-color: {accent}; }}
QProgressBar {{ border: 0; border-radius: 3px; background: {line}; max-height: 6px; min-height: 6px; }}
QProgressBar::chunk {{ border-radius: 3px; background: {accent}; }}
QScrollBar {{ background: {paper}; border: 0; }}
QScrollBar:vertical {{ width: 11px; }}
QScrollBar:horizontal {{ height: 11px; }}
QScrollBar::handle {{ background: {line}; border-radius: 3px; margin: 2px; min-height: 28px; min-width: 7px; }}
QScrollBar::handle:disabled {{ background: {paper}; }}
QScrollBar::handle:hover {{ background: {bar}; }}
QScrollBar::add-line, QScrollBar::sub-line, QScrollBar::add-page, QScrollBar::sub-page {{
    width: 0; height: 0; background: none; }}
QToolTip {{ background: {paper}; color: {text}; border: 1px solid {bar}; padding: 5px; }}
#banner {{ background: {current}; border-top: 1px solid {accent}; }}
#banner[bad="true"] {{ background: {bad_wash}; border-color: {bad}; }}
#source, #target {{ background: transparent; border: 0; }}
"""


def apply() -> None:
    """Light, dark or, with no preference, as the system is."""
    application, choice = QApplication.instance(), preferences.text("theme")
    assert isinstance(application, QApplication)
    dark = choice == "dark" or (not choice and QGuiApplication.styleHints().colorScheme() == Qt.ColorScheme.Dark)
    vars(colours).update(asdict(_DARK if dark else Colours()))
    palette, role = QPalette(QColor(colours.chrome)), QPalette.ColorRole
    for colour, roles in (
        (colours.chrome, [role.Window]),
        (colours.paper, [role.Base, role.Button, role.ToolTipBase]),
        (colours.faint, [role.AlternateBase]),
        (colours.text, [role.Text, role.WindowText, role.ButtonText, role.HighlightedText, role.ToolTipText]),
        (colours.muted, [role.PlaceholderText]),
        (colours.selection, [role.Highlight]),
        (colours.accent, [role.Link, role.Accent]),
    ):
        for each in roles:
            palette.setColor(each, QColor(colour))
    for each in (role.Text, role.WindowText, role.ButtonText):
        palette.setColor(QPalette.ColorGroup.Disabled, each, QColor(colours.bar))
    font = QFont([*_LATIN[:-1], *_HAN["Hans"], _LATIN[-1]])
    font.setPixelSize(13)
    application.setStyle("Fusion")
    application.setFont(font)
    application.setPalette(palette)
    application.setStyleSheet(_STYLE.format(**asdict(colours)))


def zoom() -> int:
    return min(max(preferences.number("zoom", 100), ZOOMS[0]), ZOOMS[-1])


def text_font(role: str = "body", script: str | None = None) -> QFont:
    """A Chinese face comes first only for Chinese: its quotation marks are too wide for English."""
    han = _HAN.get(script or "")
    font = QFont([*han, *_LATIN] if han else [*_LATIN[:-1], *_HAN["Hans"], _LATIN[-1]])
    font.setPixelSize((_SIZES.get(role, 15) + bool(han)) * zoom() // 100)
    font.setWeight(QFont.Weight.DemiBold if role in ("title", "heading") else QFont.Weight.Normal)
    return font


def small_font() -> QFont:
    font = text_font()
    font.setPixelSize(12 * zoom() // 100)
    return font
