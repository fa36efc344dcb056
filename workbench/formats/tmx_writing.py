"""Writes TMX 1.4b that is valid against its DTD."""

from collections.abc import Iterable
from importlib.metadata import version
from pathlib import Path

from workbench.content import Code, Content
from workbench.formats.files import replacing
from workbench.formats.tmx_codes import markup
from workbench.formats.xmlfiles import attributes, escape
from workbench.model import Unit
from workbench.text.languages import Language, Pair, is_language_code, language

CONTEXT = "x-lacuna-context"
"""The type of the prop that holds `Unit.context`."""
_ATTRIBUTES = {
    "tuid", "o-encoding", "o-tmf", "datatype", "usagecount", "lastusagedate", "creationtool", "creationtoolversion",
    "creationdate", "creationid", "changedate", "changeid",
}  # fmt: skip
_SEGTYPES = ("block", "paragraph", "sentence", "phrase")


def write_tmx(path: Path, pair: Pair, units: Iterable[Unit], segtype: str = "sentence") -> int:
    header = {
        "creationtool": "Lacuna Workbench",
        "creationtoolversion": version("lacuna-workbench"),
        "segtype": segtype,
        "o-tmf": "Lacuna Workbench",
        "adminlang": "en",
        "srclang": pair.source.tag,
        "datatype": "plaintext",
    }
    count = 0
    with replacing(path) as file:
        file.write(b'<?xml version="1.0" encoding="UTF-8"?>\n<tmx version="1.4">\n')
        file.write(f"<header{attributes(header)}/>\n<body>\n".encode())
        for unit in units:
            file.write(_tu(pair, unit).encode())
            count += 1
        file.write(b"</body>\n</tmx>\n")
    return count


def _tu(pair: Pair, unit: Unit) -> str:
    named: dict[str, str] = {}
    scripts: dict[str, str] = {}
    children = [] if unit.context is None else [_prop(CONTEXT, unit.context)]
    for name, value in unit.details:
        kind, _, rest = name.partition(":")
        if name not in named and (name in _ATTRIBUTES or (name == "segtype" and value in _SEGTYPES)):
            named[name] = value
        elif name == "note":
            children.append(f"<note>{escape(value)}</note>")
        elif kind == "script":
            scripts[rest] = value
        else:
            children.append(_prop(rest if kind == "prop" and rest else f"x-{name}", value))
    source, target = _code(pair.source, unit.source, scripts), _code(pair.target, unit.target, scripts)
    if source != pair.source.tag:
        named["srclang"] = source
    children += [_tuv(source, unit.source, unit.source_codes), _tuv(target, unit.target, unit.target_codes)]
    return f"<tu{attributes(named)}>\n  " + "\n  ".join(children) + "\n</tu>\n"


def _code(ours: Language, text: str, scripts: dict[str, str]) -> str:
    """Another tool must not take traditional text for simplified, or the reverse."""
    if (theirs := scripts.get(ours.tag)) and is_language_code(theirs):
        return language(theirs).tag
    if ours.is_other_script(text):
        return "zh-Hans" if ours.script == "Hant" else "zh-Hant"
    return ours.tag


def _prop(kind: str, value: str) -> str:
    return f"<prop{attributes({'type': kind})}>{escape(value)}</prop>"


def _tuv(code: str, text: str, codes: tuple[Code, ...]) -> str:
    return f'<tuv xml:lang="{code}"><seg>{markup(Content(text, codes)) if codes else escape(text)}</seg></tuv>'
