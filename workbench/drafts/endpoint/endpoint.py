"""The endpoint as an engine, and setting it up. It is off until that is done."""

from collections.abc import Iterator, Sequence

from workbench.drafts import settings
from workbench.drafts.endpoint import prompts, replies
from workbench.drafts.engine import Hypothesis, Request
from workbench.drafts.settings import ENVIRONMENT, KEYRING, TIMEOUT, Setup
from workbench.errors import Cancelled, WorkbenchError
from workbench.model import Progress, quietly
from workbench.text.languages import Pair
from workbench.vacancies.catalogue import Rendering

OFF = "No language model is set up. Set one up under Translation ▸ Machine drafts, or with “workbench endpoint set”."


class Endpoint:
    """Its set-up is the user's own, and the same in every workspace."""

    def __init__(self, pair: Pair) -> None:
        self._pair = pair

    def setup(self) -> Setup | None:
        return settings.endpoint()

    def problem(self) -> str:
        return "" if self.setup() else OFF

    def _planned(self, url: str, model: str, key: str | None, timeout: float, from_environment: bool) -> Setup:
        old, new = self.setup(), settings.checked(url, model, timeout)
        kept = old.key if old and old.url == new.url and key is None else ""
        return settings.checked(*new[:3], KEYRING if key else ENVIRONMENT if from_environment else kept)

    def set_up(
        self, url: str, model: str, key: str | None = None, timeout: float = TIMEOUT, from_environment: bool = False
    ) -> Setup:
        """Sends nothing. With no `key`, the same address keeps its own and another has none; "" removes it."""
        from workbench.drafts.endpoint import keys

        new = self._planned(url, model, key, timeout, from_environment)
        if key:
            keys.keep(new.url, key)
        self._replace(new)
        return new

    def turn_off(self) -> None:
        """Forgets the address and its key."""
        if not self._replace(None):
            raise WorkbenchError("It is turned off, but its key could not be removed from the system's keyring.")

    def _replace(self, new: Setup | None) -> bool:
        """Says whether no key is left behind."""
        from workbench.drafts.endpoint import keys

        old = self.setup()
        settings.set_endpoint(new)
        if old and old.key == KEYRING and not (new and (new.url, new.key) == (old.url, KEYRING)):
            return keys.forget(old.url)
        return True

    def test(self, progress: Progress = quietly) -> str:
        """The model's answer to a greeting, which holds none of the user's text."""
        return replies.answer(self._ask(prompts.GREETING, progress))

    def try_out(
        self,
        url: str,
        model: str,
        key: str | None = None,
        timeout: float = TIMEOUT,
        from_environment: bool = False,
        progress: Progress = quietly,
    ) -> str:
        """As `test` would answer after `set_up`, with nothing kept."""
        from workbench.drafts.endpoint import client, keys

        setup = self._planned(url, model, key, timeout, from_environment)
        secret = keys.checked(key) if key else keys.key_for(setup)
        return replies.answer(client.ask(setup, secret, prompts.GREETING, progress))

    def _ask(self, messages: Sequence[prompts.Message], progress: Progress, share: float = 0.0) -> str:
        # Read each time, so that turning it off stops a document that is under way.
        if not (setup := self.setup()):
            raise WorkbenchError(OFF)
        from workbench.drafts.endpoint import client, keys

        return client.ask(setup, keys.key_for(setup), messages, progress, share)

    def prompt(self, request: Request) -> str:
        """Exactly what a draft would send."""
        return prompts.shown(prompts.drafting(self._pair, request))

    def translate(
        self, requests: Sequence[Request], best: int = 1, progress: Progress = quietly
    ) -> Iterator[list[Hypothesis]]:
        """Each alternative is a question of its own, since many servers cannot give several answers to one."""
        for done, request in enumerate(requests):
            texts: list[str] = []
            for turn in range(best):
                share = (done + turn / best) / len(requests)
                try:
                    reply = self._ask(prompts.drafting(self._pair, request, texts), progress, share)
                    text = replies.translation(reply, request.source)
                except WorkbenchError as error:
                    if isinstance(error, Cancelled) or not texts:
                        raise
                    break
                if text in texts:
                    break
                texts.append(text)
            yield [Hypothesis(text, -place) for place, text in enumerate(texts)]

    def rewrite(self, request: Request, translation: str, progress: Progress = quietly) -> str:
        reply = self._ask(prompts.rewriting(self._pair, request, translation), progress)
        return replies.translation(reply, request.source)

    def renderings(self, request: Request, item: str, progress: Progress = quietly) -> list[Rendering]:
        return replies.renderings(self._ask(prompts.proposing(self._pair, request, item), progress))
