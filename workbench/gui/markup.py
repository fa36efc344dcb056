"""Users' text inside Qt's rich text. Whatever reaches a pane passes through `escaped`."""

import html
from collections.abc import Iterable

from workbench.content import Span
from workbench.gui.theme import colours


def escaped(text: str) -> str:
    return html.escape(text).replace("\n", "<br>")


def styled(text: str, style: str) -> str:
    return f'<span style="{style}">{escaped(text)}</span>' if text else ""


def muted(text: str) -> str:
    return f"<small>{styled(text, f'color:{colours.muted}')}</small>" if text else ""


def marked(text: str, spans: Iterable[Span], style: str = "") -> str:
    style, parts, at = style or f"background:{colours.selection}; font-weight:600", [], 0
    for start, end in sorted(spans):
        if start >= at:
            parts += [escaped(text[at:start]), styled(text[start:end], style)]
            at = end
    return "".join(parts) + escaped(text[at:])


def excerpt(text: str, spans: Iterable[Span], reach: int = 90) -> str:
    """Marked, and cut down to what stands near the first span."""
    spans = sorted(spans)
    first, last = spans[0] if spans else (0, reach)
    start, end = max(0, first - reach), last + reach
    inside = [(a - start, b - start) for a, b in spans if b <= end]
    return "…" * (start > 0) + marked(text[start:end], inside) + "…" * (end < len(text))


def shortened(text: str, length: int) -> str:
    return f"{text[:length]}…" if len(text) > length else text


def tooltip(text: str) -> str:
    """Qt would take a tooltip that looks like markup for markup."""
    return f"<qt>{escaped(text)}</qt>" if text else ""


def menu_text(text: str) -> str:
    return " ".join(text.replace("&", "&&").split())
