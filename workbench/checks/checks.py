"""The checks that need only a source and its translation."""

from workbench.checks import (
    context,
    contrasts,
    figures,
    history,
    leftovers,
    lunar,
    names,
    negation,
    style,
    telephones,
    terms,
)
from workbench.checks.figure import Handled
from workbench.checks.findings import RULES, Finding, Rule, Severity, Texts, settled
from workbench.content import Content
from workbench.glossary.glossary import Glossary
from workbench.text.languages import Pair
from workbench.text.quantities import quantities

TOO_LONG = Rule("too-long", Severity.WARNING, "The segment is too long for its figures and names to be compared.")
# Every figure or name is compared with every other.
_LONGEST, _MOST_FIGURES = 6000, 150


def _by_value(texts: Texts) -> list[Finding]:
    """Telephone numbers, eras and lunar dates go first, so that their figures are not compared again as plain ones."""
    handled = Handled()
    return [finding for each in (telephones, history, lunar, figures) for finding in each.check(texts, handled)]


class Checks:
    def __init__(self, pair: Pair, glossary: Glossary) -> None:
        self._pair, self._glossary = pair, glossary

    def rules(self) -> dict[str, str]:
        """Each rule's stable id, and what it looks for."""
        return {id: RULES[id].description for id in sorted(RULES)}

    def pair(
        self, source: Content | str, target: Content | str, errors_only: bool = False, drafted: bool = False
    ) -> list[Finding]:
        """Errors first. With `errors_only`, the slow checks that never find one are passed over.

        `drafted` says that a machine made the target, and nobody has confirmed it.
        """
        source, target = (side if isinstance(side, str) else side.text for side in (source, target))
        if not target.strip():
            return settled([context.EMPTY("There is no translation.")] if source.strip() else [], source, target)
        texts = Texts(source, target, self._pair)
        found = list(leftovers.check(texts))
        found += [] if errors_only else [*style.check(texts), *contrasts.check(texts)]
        found += negation.check(texts) if drafted else ()
        if len(source) + len(target) > _LONGEST or len(quantities(source, self._pair.source)) > _MOST_FIGURES:
            found.append(TOO_LONG("This segment is too long for its figures and names to be checked. Split it."))
        else:
            found += [*_by_value(texts), *(() if errors_only else names.check(texts))]
        found += terms.check(texts, self._glossary.find(source))
        return settled([f for f in found if f.severity is Severity.ERROR or not errors_only], source, target)
