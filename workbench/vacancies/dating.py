"""Dynasties, reigns and lunar dates, each with the years or the season that a foreign reader lacks."""

from collections.abc import Iterator

from workbench.text import eras
from workbench.text.english import ordinal
from workbench.text.lunar import LunarDate, lunar_dates
from workbench.text.notation import ENGLISH
from workbench.vacancies.catalogue import Entry, Hit, by_rule


def _centuries(first: int, last: int) -> str:
    if first < 0:
        return ""
    early, late = ((year - 1) // 100 + 1 for year in (first, last))
    if early == late:
        return f"{ordinal(early)} century"
    return f"{ordinal(early)} to {ordinal(late)} centuries"


def _period(item: str, period: eras.Period) -> tuple[Entry, str]:
    era, name, years = period.eras[0], period.english, eras.years(period.first, period.last)
    forms, of_dynasty = [item], f" of the {era.dynasty} dynasty" if era.dynasty else ""
    if len(period.eras) == 2 and name.startswith("late ") and " and early " in name:
        years = f"around {eras.years(period.eras[1].first, period.eras[1].first)}"
    if period.year is not None:
        why = "a year counted from the start of an era"
        explanation = f"{years}, the {name}{of_dynasty}"
        renderings = by_rule(("amplification", f"{years} (the {name})"), ("free", years), ("literal", name))
    else:
        why = "a reign era" if era.kind == "reign" else "a dynasty"
        explanation = f"The {name}{of_dynasty}, {years}"
        glossed = f"{name} ({'r. ' * name.endswith('Emperor')}{years})"
        whole = name == f"{era.english} {era.kind}"
        if whole:
            forms += [
                era.name + ending for ending in (("年间", "时期") if era.kind == "reign" else ("朝", "代", "王朝"))
            ]
        rough = _centuries(period.first, period.last) if whole else ""
        renderings = by_rule(("amplification", glossed), ("established name", name), ("free", rough))
    return Entry(tuple(forms), "social", "lexical", explanation, renderings), why


def _lunar(item: str, date: LunarDate) -> tuple[Entry, str]:
    if date.month is None:
        years = ", ".join(map(str, date.years))
        explanation = f"A year of the sixty-year cycle, such as {years}: the context tells which"
        animal = f"Year of the {date.animal}"
        renderings = by_rule(("free", animal), ("transliteration with gloss", f"{date.english} (a {animal})"))
        return Entry((item,), "social", "lexical", explanation, renderings), "a sexagenary year"
    # The lunar year begins between 21 January and 20 February.
    n = date.month - 1 + ((date.day or 15) > 10)
    season = f"{ENGLISH.months[n % 12]} or {ENGLISH.months[(n + 1) % 12]}"
    renderings = by_rule(("literal with gloss", f"{date.english} (usually in {season})"), ("literal", date.english))
    explanation = f"In the lunar calendar, so its Western date moves: usually {season}"
    return Entry((item,), "social", "partial", explanation, renderings), "a lunar date"


def dates(text: str) -> Iterator[Hit]:
    for period in eras.periods(text):
        yield Hit(period.start, period.end, *_period(text[period.start : period.end], period))
    for date in lunar_dates(text):
        yield Hit(date.start, date.end, *_lunar(text[date.start : date.end], date))
