"""What every pane is: a dock with a quiet title, and usually a page of rich text with links that act."""

from collections.abc import Callable

from PySide6.QtCore import Qt, QTimer, QUrl
from PySide6.QtWidgets import QDockWidget, QTextBrowser, QWidget

from workbench.gui import theme
from workbench.gui.markup import escaped, styled
from workbench.gui.session import Session
from workbench.gui.theme import colours
from workbench.gui.widgets import button, label, row
from workbench.gui.wording import tr


class Page(QTextBrowser):
    def __init__(self, name: str) -> None:
        super().__init__(openLinks=False)
        self.setAccessibleName(name)
        self.document().setDocumentMargin(6)
        self._links: list[Callable[[], object]] = []
        self._drafted: list[Callable[[], object]] = []
        self._shown = "", 0
        self.anchorClicked.connect(self._follow)

    def _follow(self, url: QUrl) -> None:
        self._links[int(url.path())]()

    def link(self, markup: str, handler: Callable[[], object], colour: str = "") -> str:
        """For the next `show_markup`."""
        self._drafted.append(handler)
        style = f"text-decoration:none; color:{colour or colours.accent}"
        return f'<a href="do:{len(self._drafted) - 1}" style="{style}">{markup}</a>'

    def show_markup(self, markup: str, keep_place: bool = False) -> None:
        place = self.verticalScrollBar().value()
        self._links, self._drafted = self._drafted, []
        if self._shown == (shown := (markup, theme.zoom())):
            return
        self._shown = shown
        if self.document().defaultFont() != (font := theme.text_font("pane")):
            self.document().setDefaultFont(font)
        self.setHtml(markup)
        if keep_place:
            self.verticalScrollBar().setValue(place)

    def show_empty(
        self, why: str, action: str = "", handler: Callable[[], object] = lambda: None, above: str = "", below: str = ""
    ) -> None:
        """Says what would fill the pane, with the button that does so."""
        face = self.link(escaped(action), handler)
        offer = f'<table align="center" cellpadding="6" bgcolor="{colours.current}"><tr><td>{face}</td></tr></table>'
        reason = f'<p align="center" style="margin:8px 12px">{styled(why, f"color:{colours.muted}")}</p>'
        below = f'<p align="center" style="margin:6px">{below}</p>' if below else ""
        self.show_markup(f"{above or '<br>'}{reason}{offer if action else ''}{below}")


def table(rows: list[str], padding: int = 4) -> str:
    return f'<table width="100%" cellspacing="0" cellpadding="{padding}">{"".join(rows)}</table>'


class Pane(QDockWidget):
    def __init__(self, session: Session, name: str, title: str, *tools: QWidget | None) -> None:
        super().__init__(title)
        self.setObjectName(name)
        self.session, self.page, self.heading = session, Page(title), label(title, "heading")
        self.hint = label(role="hint")
        self.hint.setMinimumWidth(1)
        close = button("×", self.close, "flat", tr("Close this pane"))
        close.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setTitleBarWidget(
            row(self.heading, *(tools or [None, self.hint]), close, name="title", margins=(10, 2), spacing=4)
        )
        self.setWidget(self.page)
        self.setFocusProxy(self.page)
        session.restyled.connect(self.draw)
        self._unanswered = QTimer(self, singleShot=True, interval=80)
        self._unanswered.timeout.connect(self.draw)

    def draw_unless_answered(self) -> None:
        """An answer that comes at once takes the last one's place with no blank between."""
        self._unanswered.start()

    def draw(self) -> None:
        raise NotImplementedError

    def waiting(self) -> str:
        """What stands in the pane until its answer comes: nothing, once answers come at once."""
        return "" if self.session.ready else tr("Getting ready. The very first start takes longer.")

    def bring_up(self) -> None:
        self.show()
        self.raise_()
