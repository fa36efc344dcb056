"""The review queue: extracted terms on their way into the glossary."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import chain, zip_longest
from typing import TYPE_CHECKING

from workbench.errors import WorkbenchError
from workbench.glossary.editing import status_named
from workbench.glossary.glossary import Glossary
from workbench.model import Concept, FoundTerm, Progress, QueuedTerm, Review, Sighting, Term, TermStatus, quietly
from workbench.review.proposals import Proposals
from workbench.review.sureness import is_sure
from workbench.store import Store
from workbench.text.folding import clean, fold
from workbench.text.languages import Pair
from workbench.text.spotting import Spotter

if TYPE_CHECKING:
    from workbench.candidates.candidates import Candidates
    from workbench.candidates.model import Candidate

OPEN = (Review.WAITING, Review.DEFERRED)
_LINES = 8


def _with_variants(entry: QueuedTerm, others: list[QueuedTerm]) -> QueuedTerm:
    return entry._replace(
        score=max(each.score for each in (entry, *others)),
        occurrences=sum(each.occurrences for each in (entry, *others)),
        variants=tuple(each.term for each in others if each.state is Review.MERGED),
    )


class Queue:
    def __init__(self, store: Store, side: int, pair: Pair, glossary: Glossary, candidates: "Candidates") -> None:
        self._db, self._store, self._side = store, store.queue, side
        self._language, self._target = pair.source, pair.target
        self._glossary, self._candidates = glossary, candidates
        self._proposals = Proposals(store, side)

    def is_known(self) -> Callable[[str], bool]:
        """A test of whether a term, in any case, script or inflection, is in the glossary or has been queued."""
        queued = Spotter(self._language, ((term, True) for term in self._store.terms(self._side)))
        return lambda term: bool(queued.get(term) or self._glossary.translations(term))

    def add(self, found: Iterable[FoundTerm]) -> int:
        """Returns how many entries are new. The inflections of a term make one entry, under the shortest."""
        known, families, rows = self.is_known(), Spotter[str](self._language), []
        fresh = [each for each in found if each.term.strip() and not known(each.term)]
        for each in sorted(fresh, key=lambda each: len(each.term)):
            head = next(iter(families.get(each.term)), "")
            families.add(each.term, each.term)
            state = Review.MERGED if head else Review.WAITING
            rows.append((QueuedTerm(each.term, each.score, each.count, state, head), each.lines))
        self._store.add(self._side, rows)
        return sum(not entry.head for entry, _ in rows)

    def entries(self, *states: Review | str) -> list[QueuedTerm]:
        """By default those still to be reviewed: best first, and the deferred ones last."""
        rows, merged = self._store.all(self._side), defaultdict(list)
        for row in rows:
            merged[row.head].append(row)
        found = [_with_variants(row, merged[row.term]) for row in rows if row.state in (states or OPEN)]
        return sorted(found, key=lambda entry: -entry.score if entry.state is Review.WAITING else 1)

    def lines(self, term: str) -> list[Sighting]:
        """The term and its variants in context. An ontology's label has its place in the hierarchy first."""
        mixed = chain.from_iterable(zip_longest(*(lines for _, _, lines in self._family(term))))
        return list({line.text: line for line in chain(self._proposals.place(term), mixed) if line}.values())[:_LINES]

    def candidates(self, term: str, limit: int = 9) -> "list[Candidate]":
        """Its translations, with the cosine taken against its lines. What was proposed for a label leads them."""
        found = self._candidates.find(term, "", "\n".join(line.text for line in self.lines(term)), limit=limit)
        return self._proposals.leading(term, found, limit)

    def best(self, term: str) -> "tuple[Candidate | None, bool]":
        """Its first candidate, and whether `accept_best` would take it."""
        ranked = self.candidates(term)
        return (ranked[0], is_sure(term, ranked, self._target)) if ranked else (None, False)

    def accept(self, term: str, translation: str, status: str = TermStatus.PREFERRED, note: str = "") -> None:
        """Into the glossary, as one concept with its variants. Forbidding a translation leaves it in the queue."""
        self._glossary.translations(term)  # loads what it needs before other writers are made to wait
        self._accept([(term, translation, status)], note)

    def _accept(self, chosen: Sequence[tuple[str, str, str]], note: str = "") -> None:
        with self._deciding():
            before = self._latest_step()
            self._glossary.add_all([self._concept(*each, note) for each in chosen])
            step = 0 if self._latest_step() == before else self._latest_step()
            for term, _, status in chosen:
                if status != TermStatus.FORBIDDEN:
                    self._store.mark(self._side, term, Review.ACCEPTED, turn=step)

    def _concept(self, term: str, translation: str, status: str, note: str) -> Concept:
        family, inflections, terms = self._family(term, *OPEN), Spotter[bool](self._language), list[Term]()
        lines = [line for _, _, own in family for line in own]
        for text, state, own in family:
            if state is not Review.REWORDED and not inflections.get(text):
                inflections.add(text, True)
                holding = [*own, *(line for line in lines if fold(text) in fold(line.text))]
                rank = TermStatus.ADMITTED if terms else TermStatus.PREFERRED
                terms.append(Term(self._language.tag, text, rank, context=holding[0].text if holding else ""))
        terms.append(Term(self._target.tag, translation, status_named(status)))
        return Concept(tuple(terms), note, origin=lines[0].origin if lines else "")

    def forbid(self, term: str, translation: str, note: str = "") -> None:
        self.accept(term, translation, TermStatus.FORBIDDEN, note)

    def accept_best(self, terms: Sequence[str], progress: Progress = quietly) -> dict[str, str]:
        """Each with its first candidate. One whose first is a guess, a description or weakly attested stays."""
        chosen = {}
        for number, term in enumerate(terms):
            progress("Choosing translations", number / len(terms))
            self._family(term, *OPEN)
            best, sure = self.best(term)
            if best and sure:
                chosen[term] = best
        self._accept([(term, best.text, best.status or TermStatus.PREFERRED) for term, best in chosen.items()])
        return {term: best.text for term, best in chosen.items()}

    def edit(self, term: str, wording: str) -> str:
        """Returns the entry's new name. The old wording is not offered again, and never reaches the glossary."""
        wording = " ".join(clean(wording).split())
        if not any(map(str.isalnum, wording)):
            raise WorkbenchError("A term needs at least one letter.")
        with self._deciding():
            own = [text for text, _, _ in self._family(term, *OPEN)]
            if wording == term:
                return term
            if wording in own:
                self._store.mark(self._side, wording, Review.WAITING)
            elif self._store.family(self._side, wording):
                self._family(wording, *OPEN)
            else:
                self._store.copy(self._side, term, wording)
            self._store.mark(self._side, term, Review.REWORDED, wording)
        return wording

    def merge(self, terms: Iterable[str], into: str) -> None:
        """They become variants of `into`, and share its translation or its fate."""
        with self._db.writing():
            self._family(into, *OPEN)
            self._mark([term for term in terms if term != into], Review.MERGED, OPEN, into)

    def drop(self, terms: Iterable[str]) -> None:
        """No extraction offers them again, unless they are restored."""
        self._mark(terms, Review.DROPPED, OPEN)

    def defer(self, terms: Iterable[str]) -> None:
        """To the end of the queue."""
        self._mark(terms, Review.DEFERRED, OPEN)

    def restore(self, terms: Iterable[str]) -> None:
        """Back among the waiting, whatever became of them. The glossary is left as it is."""
        self._mark(terms, Review.WAITING, ())

    def undo(self) -> list[str] | None:
        """Takes back the last decision, in the glossary too.

        Returns the terms that it moved; None if none is left.
        """
        with self._db.writing():
            decisions = self._store.decisions(self._side)
            while decisions:
                step, marks = decisions.pop()
                standing = self._db.concepts.standing(step) if step else []
                if step and step not in standing:
                    continue  # undone in the glossary already
                if len(standing) > 1:
                    raise WorkbenchError(
                        "The glossary has changed since that decision. Undo those changes there first."
                    )
                if step:
                    self._glossary.undo()
                self._store.put_back(self._side, marks)
                self._store.keep_decisions(self._side, decisions)
                return list(marks)
        return None

    def _latest_step(self) -> int:
        return max((step.id for step in self._glossary.steps(1)), default=0)

    @contextmanager
    def _deciding(self) -> Iterator[None]:
        """What is done inside is one step for `undo`."""
        with self._db.writing():
            step, before = self._latest_step(), self._store.marks(self._side)
            yield
            step = 0 if self._latest_step() == step else self._latest_step()
            marks = {t: before.get(t) for t, mark in self._store.marks(self._side).items() if mark != before.get(t)}
            if step or marks:
                self._store.keep_decisions(self._side, [*self._store.decisions(self._side), (step, marks)])

    def _mark(self, terms: Iterable[str], state: Review, allowed: Sequence[Review], head: str = "") -> None:
        with self._deciding():
            for term in dict.fromkeys(terms):
                self._family(term, *allowed)
                self._store.mark(self._side, term, state, head)

    def _family(self, term: str, *allowed: Review) -> list[tuple[str, Review, list[Sighting]]]:
        if not (family := self._store.family(self._side, clean(term))):
            raise WorkbenchError(f"“{clean(term)}” is not in the review queue.")
        if allowed and family[0][1] not in allowed:
            raise WorkbenchError(f"“{term}” has been reviewed already. Restore it first.")
        return family
