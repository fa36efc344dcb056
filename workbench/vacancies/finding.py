"""The catalogue and the rules, brought together over one Chinese text."""

from collections.abc import Iterable
from functools import lru_cache, partial

from workbench.text.eras import periods
from workbench.vacancies.catalogue import Hit, catalogue
from workbench.vacancies.dating import dates
from workbench.vacancies.dictionary import betrayed, connoted
from workbench.vacancies.markers import counted, marked
from workbench.vacancies.measuring import measured
from workbench.vacancies.naming import dishes, emperors, named, people
from workbench.vacancies.praise import praise, quoted
from workbench.vacancies.wording import clauses

_LISTED = "in the catalogue"
_RULES = (connoted, emperors, betrayed, dishes, named, praise, counted, marked)
"""Surest first."""
_HISTORICAL = (partial(betrayed, historical=True), people)
"""Too rash, except in a text that names a dynasty or a reign."""


def settled(hits: Iterable[Hit]) -> list[Hit]:
    """In reading order. A span gives way to one that holds it, and else to an earlier-listed one that it crosses."""
    kept: list[Hit] = []
    for hit in hits:
        met = [other for other in kept if other.start < hit.end and hit.start < other.end]
        if met and met[0][:2] == hit[:2]:
            forms = tuple(dict.fromkeys(met[0].entry.forms + hit.entry.forms))
            kept[kept.index(met[0])] = met[0]._replace(entry=met[0].entry._replace(forms=forms))
        elif all(hit.start <= other.start and other.end <= hit.end for other in met):
            kept = [*(other for other in kept if other not in met), hit]
    return sorted(kept, key=lambda hit: hit.start)


@lru_cache(4096)
def known(text: str) -> list[Hit]:
    listed = [Hit(start, end, found[0], _LISTED) for start, end, found in catalogue().find(text)]
    read = clauses(text)
    rules = (*_RULES, *(_HISTORICAL if periods(text) else ()))
    guessed = (hit for rule in rules for clause in read for hit in rule(clause))
    return settled([*listed, *dates(text), *measured(text), *guessed, *quoted(text)])


def whole(item: str) -> Hit | None:
    """The vacancy that this whole text is, as far as can be told without the dictionary."""
    if entries := catalogue().get(item):
        return Hit(0, len(item), entries[0], _LISTED)
    return next((hit for hit in (*dates(item), *measured(item)) if hit[:2] == (0, len(item))), None)
