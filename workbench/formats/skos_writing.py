"""Multilingual SKOS: all that the imported file said, and the labels that have been added since."""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby
from pathlib import Path
from urllib.parse import quote

from rdflib import RDF, SKOS, Graph, Literal, URIRef
from rdflib.term import Node

from workbench.errors import WorkbenchError, file_error
from workbench.formats.files import replacing
from workbench.formats.ontologies import SYNTAXES, OntologyFile
from workbench.formats.skos_reading import Triple, triples
from workbench.model import OntologyConcept, Progress
from workbench.text.folding import clean
from workbench.text.languages import is_language_code, language

ExtraLabels = Mapping[str, Mapping[str, str | Sequence[str]]]
_ENDINGS = (".ttl", ".rdf", ".xml", ".nt")
_NOT_IN_IRI = re.compile(r'[\x00-\x20<>"{}|\\^`]')


def write_skos(path: Path, name: str, ontology: OntologyFile, extra: ExtraLabels, progress: Progress) -> int:
    """Says how many of the extra labels were new."""
    if path.suffix.lower() not in _ENDINGS:
        raise file_error(path, f"SKOS is written as one of: {', '.join(_ENDINGS)}.")
    syntax, original, concepts = SYNTAXES[path.suffix.lower()], ontology.original, {c.id: c for c in ontology.concepts}
    for id in extra.keys() - concepts.keys():
        raise WorkbenchError(f"“{name}” has no concept “{id}”.")
    labels = [triple for id, texts in extra.items() for triple in _added(concepts[id], texts)]
    added = [*(_as_skos(name, ontology.concepts) if ontology.kind != "SKOS" else ()), *labels]
    if syntax == "turtle" and original.syntax in ("turtle", "nt"):
        # Word for word, comments and all. Its own @base, if it has one, overrides the first.
        data = f"@base <{original.base}> .\n{original.text}\n\n{_turtle(added)}".encode()
    else:
        statements = list(dict.fromkeys([*(triples(name, original, progress) if original.text else ()), *added]))
        progress("Writing the concepts", 0.0)
        data = _turtle(statements).encode(errors="replace") if syntax == "turtle" else _other(path, statements, syntax)
    with replacing(path) as file:
        file.write(data)
    return len(labels)


def _added(concept: OntologyConcept, labels: Mapping[str, str | Sequence[str]]) -> Iterator[Triple]:
    """A concept has one preferred label a language, so the file's own stays that."""
    for code, texts in labels.items():
        if not is_language_code(code):
            raise WorkbenchError(f"“{code}” is not a language code. Use one such as zh-CN, en or de.")
        tag = language(code).tag
        own = [known for known in {*concept.labels, *concept.other_labels} if known.lower() == tag.lower()]
        taken = {text for known in own for text in (concept.labels.get(known), *concept.other_labels.get(known, ()))}
        preferred = any(known in concept.labels for known in own)
        for text in dict.fromkeys(clean(text).strip() for text in ([texts] if isinstance(texts, str) else texts)):
            if text and text not in taken:
                yield URIRef(concept.id), SKOS.altLabel if preferred else SKOS.prefLabel, Literal(text, tag)
                preferred = True


def _as_skos(name: str, concepts: Sequence[OntologyConcept]) -> Iterator[Triple]:
    scheme = URIRef(f"urn:lacuna-workbench:{quote(name)}")
    yield from ((scheme, RDF.type, SKOS.ConceptScheme), (scheme, SKOS.prefLabel, Literal(name)))
    yield from ((scheme, SKOS.hasTopConcept, URIRef(concept.id)) for concept in concepts if not concept.parents)
    for concept in concepts:
        node = URIRef(concept.id)
        yield from ((node, RDF.type, SKOS.Concept), (node, SKOS.inScheme, scheme))
        yield from ((node, SKOS.prefLabel, Literal(text, code or None)) for code, text in concept.labels.items())
        for predicate, labels in ((SKOS.altLabel, concept.other_labels), (SKOS.hiddenLabel, concept.keywords)):
            yield from ((node, predicate, Literal(text, code or None)) for code in labels for text in labels[code])
        links = {SKOS.broader: concept.parents, SKOS.narrower: concept.children, SKOS.related: concept.related}
        yield from ((node, predicate, URIRef(other)) for predicate, others in links.items() for other in others)


def _valid(node: Node) -> Node:
    return URIRef(_NOT_IN_IRI.sub(lambda found: quote(found[0]), node)) if isinstance(node, URIRef) else node


def _turtle(statements: Sequence[Triple]) -> str:
    """Not by rdflib's writer, which rounds doubles to seven figures."""

    def term(node: Node) -> str:
        short = isinstance(node, URIRef) and re.fullmatch(f"{re.escape(str(SKOS))}([A-Za-z]+)", node)
        return f"skos:{short[1]}" if short else _valid(node).n3()

    blocks = [f"@prefix skos: <{SKOS}> .\n"]
    for subject, own in groupby(statements, lambda triple: triple[0]):
        lines = (
            f"    {'a' if predicate == RDF.type else term(predicate)} {', '.join(term(each[2]) for each in same)}"
            for predicate, same in groupby(own, lambda triple: triple[1])
        )
        blocks.append(term(subject) + "\n" + " ;\n".join(lines) + " .\n")
    return "\n".join(blocks)


def _other(path: Path, statements: Sequence[Triple], syntax: str) -> bytes:
    graph = Graph("SimpleMemory")
    for subject, predicate, value in statements:
        if syntax == "xml" and clean(str(value)) != str(value):
            raise file_error(path, f"“{subject}” holds a control character that XML cannot carry. Export as .ttl.")
        graph.add((_valid(subject), _valid(predicate), _valid(value)))
    try:
        return graph.serialize(format=syntax, encoding="utf-8")
    except ValueError as error:
        raise file_error(path, f"it cannot be written in this form ({error}). Export as .ttl.") from None
