"""Finding an ontology's labels and keywords in running text."""

from collections.abc import Iterator, Sequence

from workbench.corpus.arrays import Ragged
from workbench.fields.ontology import Ontology
from workbench.text.folding import has_han, is_han, tokens
from workbench.text.languages import Language, is_language_code, language

_LONGEST_COMPOUND = 8


class Labels:
    """Those of one language. Each has a number, which labels that differ only by inflection or stop words share."""

    def __init__(self, ontology: Ontology, own: Language) -> None:
        self._language, self._gap = own, " " * own.spaced
        self._numbers: dict[str, int] = {}
        self._openings: set[str] = set()
        self.written: dict[int, str] = {}
        """Chinese labels as the ontology has them: 乾隆, which folds to 干隆."""
        concepts: list[dict[int, None]] = []
        for place, concept in enumerate(ontology.concepts.values()):
            listed = (*concept.other_labels.items(), *concept.keywords.items())
            for code, text in (*concept.labels.items(), *((code, text) for code, texts in listed for text in texts)):
                if self._is_ours(code, text) and (parts := self._parts(tokens(text))[1]):
                    number = self._numbers.setdefault(self._gap.join(parts), len(self._numbers))
                    concepts += [{}] * (number == len(concepts))
                    concepts[number][place] = None
                    if not own.spaced:
                        self.written.setdefault(number, text)
                    self._openings.update(self._gap.join(parts[:end]) for end in range(1, len(parts)))
        self.concepts = Ragged.of([list(places) for places in concepts])
        """For each label, the places of its concepts."""

    def __len__(self) -> int:
        return len(self._numbers)

    def _is_ours(self, code: str, text: str) -> bool:
        if code:
            return is_language_code(code) and language(code).code == self._language.code
        return self._language.spaced != bool(has_han(text))

    def _parts(self, words: Sequence[str]) -> tuple[Sequence[str], Sequence[str]]:
        """The words that count, and their stems. Chinese keeps all, since a label may be cut otherwise in a text."""
        if not self._language.spaced:
            return words, words
        kept = [word for word in words if word != "-" and word not in self._language.stop_words]
        return kept, self._language.stems(kept)

    def get(self, words: Sequence[str]) -> int | None:
        """The label that these folded words are."""
        return self._numbers.get(self._gap.join(self._parts(words)[1]))

    def find(self, words: Sequence[str]) -> Iterator[tuple[int, Sequence[str]]]:
        """Each label among these folded words, the longest first, with the words that make it up."""
        (words, parts), numbers, openings, taken = self._parts(words), self._numbers, self._openings, 0
        for start, key in enumerate(parts):
            if start < taken:
                continue
            number, end = numbers.get(key), start + 1
            taken = end
            while key in openings and end < len(parts):
                key, end = key + self._gap + parts[end], end + 1
                if key in numbers:
                    number, taken = numbers[key], end
            if number is not None and (taken > start + 1 or self._language.is_content(words[start])):
                yield number, words[start:taken]
            elif 2 < len(word := words[start]) <= _LONGEST_COMPOUND and is_han(word):
                # 北京烤鸭 is one word to the segmenter. Its end says more than its start.
                sizes = range(len(word) - 1, 1, -1)
                for part in (*(word[-size:] for size in sizes), *(word[:size] for size in sizes)):
                    if part in numbers:
                        yield numbers[part], [part]
                        break
