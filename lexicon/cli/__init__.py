"""The `lexicon` command: a thin shell over the Python API."""

import gc
import os
from collections import UserDict
from importlib import import_module
from typing import Any

import click

from lexicon.cli.streams import tolerate_any_text
from lexicon.errors import LexiconError

_OBJECTS_BETWEEN_COLLECTIONS = 50_000
"""Commands fill large caches and make few cycles, so Python's own 700 wastes time."""
_MODULES = {
    "build": "building",
    "check": "checking",
    "concordance": "concordancing",
    "convert": "converting",
    "diff": "reports",
    "evaluate": "evaluating",
    "export": "exporting",
    "lookup": "looking_up",
    "read": "reading",
    "review": "review",
    "serve": "serving",
    "sources": "building",
    "spans": "converting",
    "stats": "reports",
    "train": "training",
    "unify": "reading",
}


class _Imported(UserDict[str, Any]):
    """Commands by name. Each module is imported when its command is asked for."""

    def __getitem__(self, name: str) -> Any:
        return getattr(import_module(f"{__name__}.{self.data[name]}"), name)


class _Commands(click.Group):
    def main(self, *args: Any, **kwargs: Any) -> Any:
        # Kiwi's threads need the cores, and numpy's would spin on them between small products.
        os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
        gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
        tolerate_any_text()
        return super().main(*args, **kwargs)

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except LexiconError as error:
            raise click.ClickException(str(error)) from error
        except BrokenPipeError:
            raise  # click ends quietly
        except OSError as error:
            raise click.ClickException(str(error)) from error


@click.group(
    cls=_Commands,
    commands=_Imported(_MODULES),
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(package_name="hanja-lexicon")
def main() -> None:
    """Build, query and export a Hangul → Hanja lexicon, and convert text with it.

    \b
    Example:
      lexicon build
      lexicon lookup 공사
    """
