"""The concepts of a SKOS or OWL file. Only the file itself is read: imports and outside entities are never fetched."""

import logging
import re
import warnings
from collections import defaultdict
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any
from urllib.parse import quote, unquote

import rdflib
from lxml import etree
from rdflib import OWL, RDF, RDFS, SKOS, BNode, Graph, Literal, URIRef
from rdflib.exceptions import ParserError
from rdflib.plugins.parsers.notation3 import BadSyntax
from rdflib.store import Store
from rdflib.term import Node

from workbench.errors import WorkbenchError, file_error
from workbench.formats.ontologies import Original
from workbench.formats.xmlfiles import without_declaration
from workbench.model import OntologyConcept, Progress, Report
from workbench.text.folding import clean

# Or "007"^^xsd:integer would be exported as "7".
rdflib.NORMALIZE_LITERALS = False
# It logs a traceback for every date that it cannot read, though no date is used here.
logging.getLogger("rdflib").setLevel(logging.CRITICAL)

Triple = tuple[Node, Node, Node]
_XL = rdflib.Namespace("http://www.w3.org/2008/05/skos-xl#")
_SYNONYMS = [URIRef(f"http://www.geneontology.org/formats/oboInOwl#has{how}Synonym") for how in ("Exact", "Related")]
_BROADER = (SKOS.broader, SKOS.broadMatch)
_NARROWER = (SKOS.narrower, SKOS.narrowMatch)
_NOT_ASSOCIATIONS = {*_BROADER, *_NARROWER, SKOS.broaderTransitive, SKOS.narrowerTransitive, RDF.type}
_NOT_ASSOCIATIONS |= {RDFS.subClassOf, OWL.disjointWith, OWL.differentFrom, OWL.complementOf}
_FILLERS = (OWL.someValuesFrom, OWL.allValuesFrom, OWL.hasValue, OWL.onClass)
_CHARACTERS_A_TRIPLE = 45


class _Statements(Store):
    """Keeps the file's order, and is quicker and smaller than rdflib's indexed stores."""

    def __init__(self, tick: Callable[[int], None]) -> None:
        super().__init__()
        self.found: dict[Triple, None] = {}
        self._tick = tick

    def add(self, triple: Triple, context: Any, quoted: bool = False) -> None:
        self.found[triple] = None
        if len(self.found) % 2000 == 0:
            self._tick(len(self.found))


def base_of(path: Path) -> str:
    """Not the file's real address, which an export would give away."""
    return f"file:///{quote(path.name.removesuffix('.gz'), errors='replace')}"


def triples(name: Path | str, original: Original, progress: Progress) -> list[Triple]:
    text, expected = original.text, len(original.text) / _CHARACTERS_A_TRIPLE
    statements = _Statements(lambda count: progress("Reading the concepts", min(count / expected, 0.99)))
    if original.syntax == "xml":
        text = without_declaration(text)
        _check_xml(name, text)
    try:
        with warnings.catch_warnings(action="ignore"):
            # N-Triples is a part of Turtle, whose parser tells the line of a fault.
            syntax = "xml" if original.syntax == "xml" else "turtle"
            Graph(statements, bind_namespaces="none").parse(data=text + "\n", format=syntax, publicID=original.base)
    except WorkbenchError:
        raise
    except BadSyntax as error:
        line = min(error.lines, text.rstrip().count("\n")) + 1
        raise file_error(name, f"this is not valid Turtle ({error._why[:200]}).", line) from None
    except RecursionError:
        raise file_error(name, "its brackets are nested too deeply. Give the inner ones names.") from None
    except ParserError as error:
        place = re.match(r".*?:(\d+):\d+: (.*)", str(error))
        cause = f"this is not valid RDF/XML ({(place[2] if place else str(error))[:200]})."
        raise file_error(name, cause, int(place[1]) if place else None) from None
    except Exception as error:  # rdflib meets a file that is cut off with whatever error comes first
        raise file_error(name, f"it is cut off or is not valid RDF ({str(error)[:200]}).") from None
    return list(statements.found)


def _check_xml(name: Path | str, text: str) -> None:
    """OWL files shorten their IRIs with entities. lxml bounds their growth and the nesting, which rdflib does not."""
    parser = etree.XMLParser(resolve_entities="internal", load_dtd=False, no_network=True)
    try:
        root = etree.fromstring(text.encode(), parser)
    except etree.XMLSyntaxError as error:
        detail = re.sub(r",? line \d+(, column \d+)?", "", error.msg).strip()
        raise file_error(name, f"this XML cannot be read ({detail}).", error.lineno) from None
    if root.tag == f"{{{OWL}}}Ontology" and root.get(f"{{{RDF}}}about") is None:
        raise file_error(name, "this is OWL/XML. Save it as RDF/XML or Turtle.")
    if str(RDF) not in root.nsmap.values():
        raise file_error(name, "this XML is not RDF, so it holds no SKOS or OWL.")


def read_rdf(path: Path, original: Original, report: Report, progress: Progress) -> tuple[str, list[OntologyConcept]]:
    """Its kind, and its concepts with their links as the file states them."""
    facts = _Facts(triples(path, original, progress))
    kind, nodes = "SKOS", [node for node in facts.of if facts.is_concept(node)]
    if not nodes:
        classes = {node for node in facts.of if facts.is_class(node)}
        # Individuals count too: West Lake is a Lake.
        kind, nodes = "OWL", [n for n in facts.of if n in classes or classes.intersection(facts.get(n, RDF.type))]
    concepts = []
    for number, node in enumerate(nodes):
        if number % 2000 == 0:
            progress("Reading the concepts", 0.99)
        if isinstance(node, BNode):
            report.reasons["no IRI"] += 1
        elif any(str(value).lower() in ("true", "1") for value in facts.get(node, OWL.deprecated)):
            report.reasons["deprecated"] += 1
        else:
            concepts.append(facts.concept(node))
    if any(OWL.imports in own for own in facts.of.values()):
        report.notices.append("The ontologies that it imports were not fetched.")
    return kind, concepts


class _Facts:
    def __init__(self, statements: list[Triple]) -> None:
        self.of: dict[Node, dict[Node, list[Node]]] = {}
        for subject, predicate, value in statements:
            self.of.setdefault(subject, {}).setdefault(predicate, []).append(value)
            if predicate == RDFS.subClassOf:  # a class need not be declared
                self.of.setdefault(value, {}).setdefault(RDF.type, []).append(OWL.Class)
        self._ranges: dict[Node, list[Node]] = defaultdict(list)
        for node in self.of:
            for domain in self.get(node, RDFS.domain):
                self._ranges[domain] += self.get(node, RDFS.range)

    def get(self, node: Node, *predicates: Node) -> list[Node]:
        own = self.of.get(node, {})
        return [value for predicate in predicates for value in own.get(predicate, ())]

    def is_concept(self, node: Node) -> bool:
        return SKOS.Concept in self.get(node, RDF.type) or bool(
            self.get(node, SKOS.broader, SKOS.narrower, SKOS.topConceptOf) and self.get(node, SKOS.prefLabel)
        )

    def is_class(self, node: Node) -> bool:
        declared = {OWL.Class, RDFS.Class}.intersection(self.get(node, RDF.type)) or self.get(node, RDFS.subClassOf)
        return isinstance(node, URIRef) and bool(declared) and not str(node).startswith("http://www.w3.org/")

    def _labels(self, node: Node, *predicates: Node) -> Iterator[tuple[str, str]]:
        notations = [f"{notation} " for notation in self.get(node, SKOS.notation)]
        for value in self.get(node, *predicates):
            for label in [value] if isinstance(value, Literal) else self.get(value, _XL.literalForm):
                text = " ".join(clean(str(label)).split())
                # "V.03 Macroeconomics" is called Macroeconomics.
                text = next((text.removeprefix(code) for code in notations if text.startswith(code)), text)
                if text and isinstance(label, Literal):
                    yield label.language or "", text

    def concept(self, node: Node) -> OntologyConcept:
        labels: dict[str, str] = {}
        others: dict[str, list[str]] = {}
        keywords: dict[str, list[str]] = {}
        for code, text in self._labels(node, SKOS.prefLabel, _XL.prefLabel, RDFS.label):
            if labels.setdefault(code, text) != text and text not in others.setdefault(code, []):
                others[code].append(text)
        for kept, predicates in (
            (others, (SKOS.altLabel, _XL.altLabel, *_SYNONYMS)),
            (keywords, (SKOS.hiddenLabel, _XL.hiddenLabel)),
        ):
            for code, text in self._labels(node, *predicates):
                kept.setdefault(code, []).append(text)
        if not labels:
            name = clean(unquote(re.split("[/#:]", str(node).rstrip("/#"))[-1]))
            labels[""] = re.sub(r"(?<=[a-z])(?=[A-Z])|_", " ", name).strip() or clean(str(node))
        parts = self._parts(node)
        related = [value for key, values in self.of[node].items() if key not in _NOT_ASSOCIATIONS for value in values]
        related += [*self._ranges.get(node, ()), *(value for part in parts for value in self.get(part, *_FILLERS))]
        parents = [*self.get(node, *_BROADER, RDF.type), *parts]
        links = (parents, self.get(node, *_NARROWER), related)
        above, below, beside = (tuple(clean(str(n)) for n in each if isinstance(n, URIRef)) for each in links)
        return OntologyConcept(clean(str(node)), labels, others, keywords, above, below, beside)

    def _parts(self, node: Node) -> list[Node]:
        """What a class is said to be a kind of: classes and restrictions, also from within an intersection."""
        parts = self.get(node, RDFS.subClassOf)
        waiting = [n for n in self.get(node, RDFS.subClassOf, OWL.equivalentClass) if isinstance(n, BNode)]
        seen = set[Node](waiting)
        for inner in waiting:
            parts += [inner, *self.get(inner, RDF.first)]
            for further in self.get(inner, OWL.intersectionOf, RDF.rest, RDF.first):
                if isinstance(further, BNode) and further not in seen:
                    seen.add(further)
                    waiting.append(further)
        return parts
