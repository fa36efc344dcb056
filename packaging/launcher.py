"""Where both programs of the bundle start, and their worker processes too."""

import os
import sys


def self_test() -> None:
    """Whatever is imported by name, and so might have been left out."""
    from importlib import import_module
    from importlib.metadata import entry_points
    from pkgutil import walk_packages

    import workbench

    names = [module.name for module in walk_packages(workbench.__path__, "workbench.")]
    for name in names:
        try:
            import_module(name)
        except ModuleNotFoundError as error:
            # These two need the extras, which no bundle has.
            if not name.startswith(("workbench.drafts.neural.", "workbench.mining.cluster")) or "workbench" in str(
                error
            ):
                raise
    backends = [entry.load() for entry in entry_points(group="keyring.backends")]
    print(f"{len(names)} modules and {len(backends)} key stores load.")


os.environ["NUMBA_CACHE_LOCATOR_CLASSES"] = "kernel_cache.Locator"

from workbench.cli.main import main  # noqa: E402

self_test() if sys.argv[-1] == "--self-test" else main()
