"""The paragraphs of DrawingML, which slides, shapes, SmartArt and charts are all written in.

A paragraph's key is `PART#N`: the Nth `a:p` in that part, from 0. A code's data is `N`: the Nth child element of its
paragraph, from 0. Workspaces keep both.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from copy import deepcopy

from lxml import etree

from workbench.content import Content
from workbench.formats.fonts import EAST_ASIAN, latin_for, proofing_tag
from workbench.formats.office import Package, reference
from workbench.formats.ooxml.inheriting import face_of, placeholder_of
from workbench.formats.ooxml.runs import Line, Properties, Run, signature
from workbench.formats.placing import readdressed
from workbench.formats.xmlfiles import Element, local_name, space_of
from workbench.model import Paragraph
from workbench.text.languages import Language

_PARAGRAPHS = (
    "{http://schemas.openxmlformats.org/drawingml/2006/main}p",
    "{http://purl.oclc.org/ooxml/drawingml/main}p",
)
_ORDER = (
    "ln", "fill", "effectLst", "effectDag", "highlight", "uLnTx", "uLn", "uFillTx", "uFill", "latin", "ea", "cs", "sym",
    "link", "hlinkMouseOver", "rtl", "extLst",
)  # fmt: skip
_NAMES = {"hlinkClick": "link"} | {f"{kind}Fill": "fill" for kind in ("no", "solid", "grad", "blip", "patt", "grp")}
_SEEN = {"b", "i", "u", "strike", "baseline", "cap", "sz", "fill", "highlight", "link"}
_OFF = {"0", "false", "none", "noStrike"}
_EMPHASIS: dict[str, Properties] = {"bold": {"b": "1"}, "italic": {"i": "1"}, "underline": {"u": "sng"}}
_ROLES = {"ctrTitle": "title", "title": "heading", "subTitle": "heading", "ftr": "header", "hdr": "header"}
_LINE_END = re.compile("(\r\n|[\r\n\u2028])")
_KEPT_PARTS = {"oleObject": "embedded objects", "package": "embedded objects"}


class Drawing:
    """One part, with the parts that it takes its fonts from, the nearest first."""

    def __init__(self, package: Package, part: str, role: str = "", parents: Sequence[str] = ()) -> None:
        self.package, self.part, self._role, self._parents = package, part, role, parents
        self.root, self._related = package.root(part), package.relationships(part)
        self.paragraphs = {f"{part}#{n}": each for n, each in enumerate(self.root.iter(*_PARAGRAPHS))}
        # What a newer program draws has a spare copy for older ones, and SmartArt has a picture of itself.
        self.spares = {each for spare in self.root.iter("{*}Fallback") for each in spare.iter(*_PARAGRAPHS)}
        if role == "copy":
            self.spares = set(self.paragraphs.values())

    def with_contents(self) -> list["Drawing"]:
        """Itself, and the charts and diagrams that are drawn in it."""
        kinds = {"diagramData": "box", "diagramDrawing": "copy", "chart": "box", "chartEx": "box"}
        found = [(part, role) for kind, role in kinds.items() for part in self.package.related(self.part, kind)]
        found += [(shapes, "box") for part, _ in found for shapes in self.package.related(part, "chartUserShapes")]
        return [self, *(Drawing(self.package, part, role, self._parents) for part, role in found)]

    def line(self, paragraph: Element) -> Line:
        runs = []
        for n, element in enumerate(paragraph.iterchildren("{*}*")):
            name, text = local_name(element), element.findtext("{*}t") or ""
            if name == "br" or (name == "r" and text):
                runs.append(self._run(str(n), text or "\n", element.find("{*}rPr")))
            elif name not in ("r", "pPr", "endParaRPr"):
                shown = "".join(each.text or "" for each in element.iter("{*}t"))
                runs.append(Run(str(n), "", {}, {}, "field" if name == "fld" else "mark", shown))
        return Line(runs)

    def role(self, paragraph: Element) -> str:
        """Nothing for the prompts of a layout, such as “Click to add a title”, which no slide shows."""
        holder = placeholder_of(paragraph)
        role = "" if holder is None else _ROLES.get(holder.get("type", ""), "body")
        if self._role == "layout":
            return "header" if role in ("", "header") else ""
        return self._role or role or ("box" if next(paragraph.iterancestors("{*}tc"), None) is None else "cell")

    def count_kept(self, counts: Counter[str]) -> None:
        if self._role == "copy":
            return
        if local_name(self.root) == "chartSpace":
            labels = self.root.iterfind(".//{*}strCache//{*}v"), self.root.iterfind(".//{*}lvl/{*}pt")
            counts["labels that charts take from their data"] += sum(1 for found in labels for _ in found)
        else:
            counts.update(_KEPT_PARTS[each.kind] for each in self._related.values() if each.kind in _KEPT_PARTS)
        for each in self.root.iter("{*}cNvPr", "{*}oMath", "{*}buAutoNum"):
            counts["descriptions of pictures"] += bool(each.get("descr") or each.get("title"))
            counts["equations"] += local_name(each) == "oMath"
            counts["automatic numbers in Chinese"] += each.get("type", "").startswith("ea1")

    def fill(self, paragraph: Element, target: Content, language: Language) -> None:
        space, old = space_of(paragraph), list(paragraph.iterchildren("{*}*"))
        runs = list(self.line(paragraph).arranged(target, _EMPHASIS))
        inherited = face_of(self.package, paragraph, self._parents)
        for element in old:
            if local_name(element) != "pPr":
                paragraph.remove(element)
        for run in runs:
            if run.address:
                paragraph.append(old[int(run.address)])
                continue
            properties = self._localised(run.properties, inherited, language, space)
            for text in filter(None, _LINE_END.split(run.text)):
                element = etree.SubElement(paragraph, space + ("br" if _LINE_END.match(text) else "r"))
                attributes = {name: value for name, value in properties.items() if isinstance(value, str)}
                holder = etree.SubElement(element, space + "rPr", attributes)
                holder.extend(deepcopy(e) for name in _ORDER if not isinstance(e := properties.get(name, ""), str))
                if local_name(element) == "r":
                    etree.SubElement(element, space + "t").text = text
        paragraph.extend(element for element in old if local_name(element) == "endParaRPr")
        # One that is wholly left out leaves no empty line, unless it is the only one that its box has.
        blank = not target.text and all(
            local_name(each) in ("pPr", "endParaRPr") for each in paragraph.iterchildren("{*}*")
        )
        if blank and (box := paragraph.getparent()) is not None and len(box.findall(space + "p")) > 1:
            box.remove(paragraph)

    def _localised(self, properties: Properties, inherited: str, language: Language, space: str) -> Properties:
        # These were said of the source's own words.
        kept = {name: each for name, each in properties.items() if name not in ("err", "noProof", "altLang", "dirty")}
        own = kept.get("latin", "")
        face = inherited if isinstance(own, str) else own.get("typeface", "")
        if language.script not in EAST_ASIAN and (latin := latin_for(self._unthemed(face))):
            kept["latin"] = etree.Element(space + "latin", typeface=latin)
        return kept | {"lang": proofing_tag(language)}

    def _unthemed(self, face: str) -> str:
        if not face.startswith("+"):
            return face
        themes = (theme for part in (self.part, *self._parents) for theme in self.package.related(part, "theme"))
        path = "{*}themeElements/{*}fontScheme/{*}" + ("majorFont" if "mj" in face else "minorFont")
        for theme in themes:
            font = self.package.root(theme).find(path + ("/{*}ea" if face.endswith("ea") else "/{*}latin"))
            if font is not None and font.get("typeface"):
                return font.get("typeface", "")
            break
        return "SimSun" if face.endswith("ea") else ""

    def _run(self, address: str, text: str, holder: Element | None) -> Run:
        properties: Properties = {}
        if holder is not None:
            properties |= holder.items()
            properties |= {_NAMES.get(local_name(each), local_name(each)): each for each in holder.iterchildren("{*}*")}
        seen = {name: each for name, each in properties.items() if name in _SEEN and each not in _OFF}
        marks = {name: each if isinstance(each, str) else signature(each) for name, each in seen.items()}
        marks |= {name: "on" for name in ("b", "i") if name in marks}
        if "baseline" in marks:
            marks["baseline"] = "subscript" if marks["baseline"].startswith("-") else "superscript"
        link = None if isinstance(element := seen.get("link", ""), str) else self._related.get(reference(element))
        return Run(address, text, properties, marks, label=link.target if link else "")


class Drawings:
    """Groups of parts, such as a slide and its diagrams. A spare copy follows the like paragraph of its own group."""

    def __init__(self, tops: Sequence[Drawing]) -> None:
        seen: dict[str, Drawing] = {}
        self._groups = [[d for d in top.with_contents() if seen.setdefault(d.part, d) is d] for top in tops]

    def read(self, counts: Counter[str]) -> Iterator[Paragraph]:
        for group in self._groups:
            for drawing in group:
                drawing.count_kept(counts)
            for drawing, key, content, original in _paragraphs(group):
                if original is None and (role := drawing.role(drawing.paragraphs[key])):
                    yield Paragraph(key, content, "box" if role == "copy" else role)

    def write(self, translations: Mapping[str, Content], language: Language) -> dict[str, str]:
        """The keys that were filled, each with its part."""
        filled = {}
        for group in self._groups:
            for drawing, key, content, original in list(_paragraphs(group)):
                target = translations.get(key)
                if target is None and original and original.key in translations:
                    target = readdressed(translations[original.key], original.content, content)
                if target is not None:
                    drawing.fill(drawing.paragraphs[key], target, language)
                    filled[key] = drawing.part
        return filled


def _paragraphs(group: list[Drawing]) -> Iterator[tuple[Drawing, str, Content, Paragraph | None]]:
    """Each that has text, and if it is a spare copy, the one that it copies."""
    originals: defaultdict[str, list[Paragraph]] = defaultdict(list)
    copies: Counter[str] = Counter()
    for drawing in group:
        for key, paragraph in drawing.paragraphs.items():
            content = drawing.line(paragraph).content()
            if not content.text.strip():
                continue
            if paragraph in drawing.spares and (same := originals[content.text]):
                copies[content.text] += 1
                yield drawing, key, content, same[(copies[content.text] - 1) % len(same)]
                continue
            if local_name(drawing.root) == "dataModel" or next(paragraph.iterancestors("{*}Choice"), None) is not None:
                originals[content.text].append(Paragraph(key, content))
            yield drawing, key, content, None
