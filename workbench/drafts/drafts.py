"""Drafts of one direction, from whichever engine, held to the terms and decisions and then checked."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, NamedTuple, Protocol

from workbench.checks.checks import Checks
from workbench.checks.findings import Finding, Severity
from workbench.drafts import settings, settling
from workbench.drafts.endpoint.endpoint import Endpoint
from workbench.drafts.engine import Engine, Hypothesis, Request, Unusable
from workbench.drafts.keeping import Keeper
from workbench.drafts.settling import Brief, Decided
from workbench.errors import Cancelled, WorkbenchError
from workbench.glossary.glossary import Glossary
from workbench.memory.memories import Memories
from workbench.model import ENGINES, MAX_UNIT, Origin, Progress, quietly
from workbench.text.folding import clean
from workbench.text.languages import Pair
from workbench.vacancies.catalogue import Rendering
from workbench.vacancies.vacancies import Vacancies

if TYPE_CHECKING:
    from workbench.drafts.statistical.statistical import Statistical

MOST = 20
_WIDER, _LOWEST_MATCH, _PATIENCE = 12, 60, 3


class Draft(NamedTuple):
    text: str
    engine: Origin
    score: float
    lacking: list[tuple[str, str]]
    """Terms and decided vacancies that could not be got into it, each with its rendering."""
    findings: list[Finding]

    def warnings(self) -> list[str]:
        """What the checks found, less their hints."""
        return [finding.message for finding in self.findings if finding.severity is not Severity.HINT]

    def shortcomings(self) -> list[str]:
        return [f"The draft does not render {item} as “{rendering}”." for item, rendering in self.lacking]


class Answer(NamedTuple):
    drafts: list[Draft]
    problem: str = ""
    """Why there are none."""


class Resources(Protocol):
    pair: Pair
    memory: Memories
    glossary: Glossary

    @property
    def vacancies(self) -> Vacancies: ...
    @property
    def checks(self) -> Checks: ...
    @property
    def statistical(self) -> "Statistical": ...
    @property
    def neural(self) -> Engine: ...


class Drafts:
    """Wherever no engine is named, it is the one that the user has chosen: at first, the statistical one."""

    def __init__(self, resources: Resources) -> None:
        self._has, self.endpoint = resources, Endpoint(resources.pair)

    def _engine(self, name: Origin) -> Engine:
        if name is Origin.ENDPOINT:
            return self.endpoint
        return self._has.neural if name is Origin.NEURAL else self._has.statistical

    def engines(self) -> dict[Origin, str]:
        """Each with why it cannot draft, or nothing if it can."""
        return {name: self._engine(name).problem() for name in ENGINES}

    def chosen(self) -> Origin:
        return settings.engine()

    def choose(self, engine: str) -> None:
        """For this user, in every workspace."""
        if settings.engine(engine) is Origin.ENDPOINT:
            self.ready(engine)
        settings.set_engine(engine)

    def tune(self, progress: Progress = quietly) -> str:
        """Tunes the statistical engine, and says what came of it."""
        tuning = self._has.statistical.tune(progress)
        outcome = "The new weights are kept." if tuning.kept else "The weights stay as they were."
        return f"Held-out BLEU was {tuning.before:.1f} before tuning and {tuning.after:.1f} after. {outcome}"

    def ready(self, engine: str | None = None) -> Origin:
        """Raises unless it can draft. Another never stands in for it."""
        if problem := self._engine(name := settings.engine(engine)).problem():
            raise WorkbenchError(problem)
        return name

    def brief(self, request: Request, decided: Sequence[Decided] | None = None) -> Brief:
        """Adds terms, decisions and matches. Unless they are given, the decisions are the annotations."""
        has, source = self._has, request.source
        if max(len(source), len(request.typed)) > MAX_UNIT:
            raise Unusable(f"A segment takes at most {MAX_UNIT:,} characters.")
        if decided is None:
            decided = list(settling.in_text(has.vacancies.find(source, evidence=False)))
        found = has.memory.lookup(source, _LOWEST_MATCH, 3, edit_only=True) if source.strip() else []
        matches = tuple((match.source.text, match.target.text) for match in found)
        return settling.brief(request._replace(matches=matches), has.glossary.find(source), decided)

    def _alone(self, text: str, typed: str = "") -> Brief:
        return self.brief(Request(clean(text).strip(), typed=clean(typed)))

    def draft(
        self, text: str, engine: str | None = None, best: int = 1, typed: str = "", progress: Progress = quietly
    ) -> list[Draft]:
        """Up to `best`, best first, each beginning with `typed`. Nothing is saved."""
        name = self.ready(engine)
        return self.make(self._alone(text, typed), name, best, progress)

    def draft_many(
        self, texts: Sequence[str], engine: str | None = None, best: int = 1, progress: Progress = quietly
    ) -> Iterator[Answer]:
        """One answer for each, as soon as it is made."""
        return self.in_turn(texts, lambda n: self._alone(texts[n]), self.ready(engine), best, progress)

    def in_turn(
        self, texts: Sequence[str], brief: Callable[[int], Brief | None], engine: Origin, best: int, progress: Progress
    ) -> Iterator[Answer]:
        """A text that gets no draft stops nothing, unless the endpoint, which may charge for it, keeps failing.

        Each brief is made when its turn comes. Where there is none, no draft is wanted any longer.
        """
        failures, done, known = 0, 0, dict[object, list[Draft]]()

        def onward(task: str, share: float) -> None:
            progress(task, (done + share) / len(texts))

        for done, text in enumerate(texts):
            onward("Drafting", 0)
            try:
                if not (asked := brief(done)):
                    yield Answer([])
                    continue
                # A repeat is paid for once, and drafted alike.
                if (key := (text, asked.request.source, asked.demands)) not in known:
                    known[key], failures = self.make(asked, engine, best, onward), 0
                yield Answer(known[key])
            except Unusable as error:
                failures += engine is Origin.ENDPOINT and bool(text.strip())
                if failures == _PATIENCE:
                    raise WorkbenchError(f"{error} That has happened three times in a row.") from None
                yield Answer([], str(error))

    def make(self, brief: Brief, engine: Origin, best: int = 1, progress: Progress = quietly) -> list[Draft]:
        """If the best is at fault even when repaired, the engine is asked once more."""
        request, keeper = brief.request, Keeper(brief, self._has.pair.target)
        if not 1 <= best <= MOST:
            raise WorkbenchError(f"Ask for 1 to {MOST} drafts.")
        if not any(map(str.isalnum, request.source)):
            raise Unusable("There are no words to translate.")

        def ask(request: Request, best: int) -> list[Hypothesis]:
            [answers] = self._engine(engine).translate([request], best, progress)
            return answers

        kept = _vetted(answers := ask(request, best), keeper)
        if answers and (not kept or keeper.faults(kept[0].text)):
            try:
                wider = 1 if engine is Origin.ENDPOINT else max(best, _WIDER)
                kept = _vetted([*answers, *ask(request._replace(rejected=answers[0].text), wider)], keeper)
            except WorkbenchError as error:
                if not kept or isinstance(error, Cancelled):
                    raise
        if not kept:
            raise Unusable(
                "The engine found no way to go on from what you have typed."
                if request.typed
                else "The engine has no draft for this text. If it is long, split it."
            )
        return [self._checked(request.source, each, engine, keeper) for each in kept[:best]]

    def _checked(self, source: str, found: Hypothesis, engine: Origin, keeper: Keeper) -> Draft:
        text = found.text
        findings = self._has.checks.pair(source, text, drafted=True)
        return Draft(text, engine, float(found.score), keeper.lacking(text), findings)

    def prompt(self, text: str, typed: str = "") -> str:
        """Exactly what the endpoint would be sent. Nothing is sent."""
        return self.endpoint.prompt(self._alone(text, typed).request)

    def renderings(self, item: str, sentence: str = "", progress: Progress = quietly) -> list[Rendering]:
        """The endpoint's proposals for a cultural vacancy, less any that the glossary forbids. Nothing is saved."""
        self.ready(Origin.ENDPOINT)
        if not (item := clean(item).strip()):
            raise WorkbenchError("Name the item to render.")
        request = self._alone(sentence or item).request
        own = self._alone(item)
        keeper = Keeper(own._replace(demands=tuple(d._replace(allowed=()) for d in own.demands)), self._has.pair.target)
        found = self.endpoint.renderings(request._replace(settled=()), item, progress)
        if not (allowed := [each for each in found if not keeper.faults(each.text)]):
            raise Unusable("The language model proposed no rendering.")
        return allowed

    def rewrite(self, paragraph: str | Brief, translation: str = "", progress: Progress = quietly) -> Draft:
        """The endpoint's proposal for a source paragraph, rewritten for the foreign reader. Nothing is saved."""
        self.ready(Origin.ENDPOINT)
        brief = self._alone(paragraph) if isinstance(paragraph, str) else paragraph
        if not brief.request.source:
            raise Unusable("There are no words to translate.")
        keeper = Keeper(brief, self._has.pair.target)
        text = keeper.repaired(self.endpoint.rewrite(brief.request, clean(translation), progress))
        return self._checked(brief.request.source, Hypothesis(text), Origin.ENDPOINT, keeper)


def _vetted(answers: Iterable[Hypothesis], keeper: Keeper) -> list[Hypothesis]:
    """Fewest faults first, and one that needed no repair before one that did, since repair knows no grammar."""
    ranked: dict[str, tuple[int, bool, float]] = {}
    for answer in answers:
        if text := keeper.continued(clean(answer.text)):
            repaired = keeper.repaired(text) if keeper.faults(text) else text
            ranked.setdefault(repaired, (keeper.faults(repaired), repaired != text, answer.score))
    return [Hypothesis(text, ranked[text][2]) for text in sorted(ranked, key=lambda text: ranked[text][:2])]
