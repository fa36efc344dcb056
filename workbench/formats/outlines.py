"""An ontology as an indented list: a concept a line, its languages parted by | and its synonyms by ;."""

import re
from collections.abc import Sequence
from pathlib import Path
from urllib.parse import quote

from workbench.errors import file_error
from workbench.formats.ontologies import MAX_DEPTH
from workbench.model import OntologyConcept, Report
from workbench.text.folding import HAN, clean, fold, has_han
from workbench.text.languages import Pair, is_language_code, language

_BULLET = re.compile(r"[-*+•·]\s+|(?:\d+(?:\.\d+)*[.)、]|\d+(?:\.\d+)+\s)(?!\d)\s*")
_HEADING = re.compile(r"(#{1,6})\s+")
_NOTE = re.compile(
    r"(languages|keywords|related|[语語]言|关键[词字]|關鍵[詞字]|相[关關])\s*[:：]\s*(.*)", re.IGNORECASE
)
_NOTES = {"语言": "languages", "关键词": "keywords", "关键字": "keywords", "相关": "related"}
_COLUMNS = re.compile(r"[|｜\t]")
_SYNONYMS = re.compile("[;；]")
_ITEMS = re.compile(f"[;；,，、]|(?<=[{HAN}]) (?=[{HAN}])")
_LONGEST_LABEL = 300


def read_outline(path: Path, text: str, pair: Pair, report: Report) -> list[OntologyConcept]:
    codes = [pair.source.tag, pair.target.tag]
    stem = f"urn:lacuna-workbench:{quote(path.name.partition('.')[0], errors='replace')}:"
    concepts: dict[str, OntologyConcept] = {}
    trail: list[tuple[int, str]] = []
    links: list[tuple[str, str, int]] = []
    for number, raw in enumerate(text.split("\n"), 1):
        line = clean(raw).strip()
        heading = _HEADING.match(line) if path.name.lower().endswith((".md", ".md.gz")) else None
        if not line or (line.startswith("#") and not heading):
            continue
        indent = len(raw[: len(raw) - len(raw.lstrip())].replace("\u3000", "  ").expandtabs(4))
        if heading:  # it stands above any list
            indent, line = len(heading[1]) - 7, line[heading.end() :]
        line = line[bullet.end() :] if (bullet := _BULLET.match(line)) else line
        if note := _NOTE.fullmatch(line):
            name = _NOTES.get(fold(note[1]), note[1].lower())
            if name == "languages":
                codes = _languages(path, note[2], number)
                continue
            if not trail:
                raise file_error(path, f"“{note[1]}:” must come after the concept that it belongs to.", number)
            # It belongs to the concept just before it, unless it stands further left than that one.
            owner = next((id for depth, id in reversed(trail) if depth < indent), trail[0][1])
            owner = trail[-1][1] if indent >= trail[-1][0] else owner
            for code, items in _by_language(path, note[2], codes, _ITEMS, number).items():
                if name == "related":
                    links += [(owner, item, number) for item in items]
                else:
                    concepts[owner].keywords.setdefault(code, []).extend(items)
        elif labels := _by_language(path, line, codes, _SYNONYMS, number):
            trail = [entry for entry in trail if entry[0] < indent]
            if len(trail) >= MAX_DEPTH:
                raise file_error(path, f"this lies more than {MAX_DEPTH} levels deep. Flatten the outline.", number)
            preferred = {code: labels[code][0] for code in codes if code in labels}
            # The same labels in another place are the same concept, with one more parent.
            id = stem + quote("/".join(preferred.values()).replace(" ", "_"))
            report.duplicates += id in concepts
            concept = concepts.get(id) or OntologyConcept(id, preferred, {}, {})
            for code, texts in labels.items():
                if texts[1:]:
                    concept.other_labels[code] = [*dict.fromkeys(concept.other_labels.get(code, []) + texts[1:])]
            concepts[id] = concept._replace(parents=concept.parents + tuple(id for _, id in trail[-1:]))
            trail.append((indent, id))
    named = {fold(text): c.id for c in concepts.values() for texts in c.other_labels.values() for text in texts}
    named |= {fold(text): c.id for c in concepts.values() for text in c.labels.values()}
    for id, label, number in links:
        if fold(label) not in named:
            raise file_error(path, f"no concept is named “{label}”. Add it, or take it out of this line.", number)
        concepts[id] = concepts[id]._replace(related=(*concepts[id].related, named[fold(label)]))
    return list(concepts.values())


def _languages(path: Path, text: str, number: int) -> list[str]:
    codes = re.findall(r"[^\s|｜,，;]+", text)
    if not codes or not all(map(is_language_code, codes)):
        raise file_error(path, "expected language codes, as in “languages: zh | en”.", number)
    return [language(code).tag for code in codes]


def _by_language(
    path: Path, text: str, codes: Sequence[str], parting: re.Pattern[str], number: int
) -> dict[str, list[str]]:
    """Columns follow the order of the languages, unless their script says otherwise."""
    columns = _COLUMNS.split(re.sub(r"\s*\t\s*", "\t", text).replace("\t|", "|").replace("|\t", "|").rstrip("|｜ "))
    if len(columns) > len(codes):
        cause = f"it has {len(columns)} columns for {len(codes)} languages. Name them first: “languages: zh | en | de”."
        raise file_error(path, cause, number)
    found: dict[str, list[str]] = {}
    for place, column in enumerate(columns):
        items = [" ".join(item.split()) for item in parting.split(column) if item.strip()]
        if any(len(item) > _LONGEST_LABEL for item in items):
            cause = f"a label has more than {_LONGEST_LABEL} characters. An outline has one concept a line."
            raise file_error(path, cause, number)
        free = [code for code in (*codes[place:], *codes[:place]) if code not in found]
        fitting = [code for code in free if language(code).spaced != bool(has_han(column))]
        # A Chinese label may be all letters (5G), beside an English one.
        by_place = not fitting or (len(columns) == len(codes) and not has_han(text))
        if items:
            found[(free if by_place else fitting)[0]] = items
    return found
