"""An ontology: concepts by their ids, and the fields that they fall into."""

from collections.abc import Iterable
from functools import cached_property

from workbench.model import OntologyConcept


class Ontology:
    """Its hierarchy has no circles, and every link is stated from both its ends."""

    def __init__(self, name: str, kind: str, concepts: Iterable[OntologyConcept]) -> None:
        self.name, self.kind = name, kind
        self.concepts = {concept.id: concept for concept in concepts}

    @cached_property
    def languages(self) -> list[str]:
        """The codes of its preferred labels as the file spells them. Labels without one have the empty code."""
        return list(dict.fromkeys(code for concept in self.concepts.values() for code in concept.labels))

    @cached_property
    def tops(self) -> list[OntologyConcept]:
        return [concept for concept in self.concepts.values() if not concept.parents]

    @cached_property
    def fields(self) -> list[OntologyConcept]:
        """Its top concepts, or the first level at which there is a choice."""
        level = self.tops
        while len(level) == 1 and level[0].children:
            level = [self.concepts[id] for id in level[0].children]
        return level

    def ancestors(self, id: str) -> dict[str, int]:
        """The concept itself and all above it, each with the fewest steps that lead there."""
        steps, waiting = {id: 0}, [id]
        for lower in waiting:
            for parent in self.concepts[lower].parents:
                if parent not in steps:
                    steps[parent] = steps[lower] + 1
                    waiting.append(parent)
        return steps
