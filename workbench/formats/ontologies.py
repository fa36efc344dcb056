"""Ontology files: which kind each is, and a sound hierarchy from any of them."""

import re
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from workbench.errors import file_error
from workbench.formats.streams import text_blocks
from workbench.model import OntologyConcept, Progress, Report, quietly
from workbench.text.languages import Pair

SYNTAXES = {".ttl": "turtle", ".nt": "nt", ".rdf": "xml", ".owl": "xml", ".xml": "xml", ".skos": "xml"}
OUTLINES = (".txt", ".md")
EXTENSIONS = tuple(ending + packed for ending in (*SYNTAXES, *OUTLINES) for packed in ("", ".gz"))
MAX_CHARACTERS = 40_000_000
MAX_DEPTH = 100
_OPENS_AS_XML = re.compile(r"\s*<(\?xml|!|[\w.:-]+\s+xml)")


class Original(NamedTuple):
    """An RDF file as it came, so that an export can keep whatever was not understood."""

    text: str = ""
    syntax: str = ""
    base: str = ""
    """What its relative IRIs are taken against."""


class OntologyFile(NamedTuple):
    kind: str
    """SKOS, OWL, outline or thesaurus."""
    concepts: list[OntologyConcept]
    original: Original = Original()


def read_ontology(path: Path, pair: Pair, report: Report, progress: Progress = quietly) -> OntologyFile:
    if not path.name.lower().endswith(EXTENSIONS):
        raise file_error(path, f"this is not a kind of ontology file. Use one of: {', '.join((*SYNTAXES, *OUTLINES))}.")
    ending = Path(path.name.lower().removesuffix(".gz")).suffix
    if ending in OUTLINES:
        from workbench.formats.outlines import read_outline

        found = OntologyFile(
            "outline", read_outline(path, _whole(path, text_blocks(path, "\n", progress)), pair, report)
        )
    else:
        from workbench.formats.skos_reading import base_of, read_rdf
        from workbench.formats.xmlfiles import xml_encoding

        text = _whole(path, text_blocks(path, "\n", progress, xml_encoding))
        # Editors save Turtle as .owl too.
        syntax = "xml" if _OPENS_AS_XML.match(text) else "turtle" if ending in (".owl", ".skos") else SYNTAXES[ending]
        original = Original(text, syntax, base_of(path))
        found = OntologyFile(*read_rdf(path, original, report, progress), original)
    if not found.concepts:
        raise file_error(path, "it holds no concepts.")
    return found._replace(concepts=_joined(path, found.concepts, report))


def as_taxonomy(name: str, senses: dict[str, dict[str, list[str]]], parents: dict[str, list[str]]) -> OntologyFile:
    """A thesaurus, as the workspace keeps it. A node is named by its first word."""
    concepts = {node: OntologyConcept(node, {}, {}, {}, tuple(above)) for node, above in parents.items()}
    for node in {node: None for above in parents.values() for node in above if node not in concepts}:
        concepts[node] = OntologyConcept(node, {}, {}, {})
    for code, words in senses.items():
        for word, nodes in words.items():
            for node in nodes:
                concept = concepts.get(node) or concepts.setdefault(node, OntologyConcept(node, {}, {}, {}))
                if concept.labels.setdefault(code, word) != word:
                    concept.other_labels.setdefault(code, []).append(word)
    return OntologyFile("thesaurus", _joined(Path(name), list(concepts.values()), Report(name)))


def _whole(path: Path, blocks: Iterable[str]) -> str:
    parts, size = [], 0
    for block in blocks:
        parts.append(block)
        if (size := size + len(block)) > MAX_CHARACTERS:
            raise file_error(path, f"it has more than {MAX_CHARACTERS:,} characters. Export one branch of it.")
    return "".join(parts).removeprefix("\ufeff")


def _joined(path: Path, concepts: list[OntologyConcept], report: Report) -> list[OntologyConcept]:
    """With every link stated from both its ends, and none that leads out of the file or round in a circle."""
    parents, children, related = ({c.id: dict[str, None]() for c in concepts} for _ in range(3))
    for concept in concepts:
        parents[concept.id] |= dict.fromkeys(other for other in concept.parents if other in parents)
        for other in filter(parents.__contains__, concept.children):
            parents[other][concept.id] = None
        for other in concept.related:
            if other in related and other != concept.id:
                related[concept.id][other] = related[other][concept.id] = None
    if broken := _break_circles(path, parents):
        report.notices.append(f"Links that made a concept broader than itself are not followed: {broken:,}.")
    for id, above in parents.items():
        for other in above:
            children[other][id] = None
    return [
        c._replace(parents=(*parents[c.id],), children=(*children[c.id],), related=(*related[c.id],)) for c in concepts
    ]


def _break_circles(path: Path, parents: dict[str, dict[str, None]]) -> int:
    """Says how many links it dropped. It keeps its own stack, since a file may hold a chain of any length."""
    depths: dict[str, int] = {}
    broken = 0
    for first in parents:
        trail = {} if first in depths else {first: list(parents[first])}
        while trail:
            id, waiting = next(reversed(trail.items()))
            if not waiting:
                trail.popitem()
                depths[id] = 1 + max((depths[other] for other in parents[id]), default=0)
                if depths[id] > MAX_DEPTH:
                    raise file_error(path, f"“{id}” lies more than {MAX_DEPTH} levels deep. Flatten the hierarchy.")
            elif (other := waiting.pop()) in trail:
                del parents[id][other]
                broken += 1
            elif other not in depths:
                trail[other] = list(parents[other])
    return broken
