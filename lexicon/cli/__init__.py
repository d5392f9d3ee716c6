"""The `lexicon` command: a thin shell over the Python API."""

import os
from typing import Any

import click

from lexicon.cli import (
    building,
    checking,
    converting,
    evaluating,
    exporting,
    looking_up,
    reading,
    reports,
    serving,
    training,
)
from lexicon.cli.streams import tolerate_any_text
from lexicon.errors import LexiconError


class _Commands(click.Group):
    def main(self, *args: Any, **kwargs: Any) -> Any:
        # Kiwi's threads need the cores, and numpy's would spin on them between small products.
        os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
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


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="hanja-lexicon")
def main() -> None:
    """Build, query and export a Hangul → Hanja lexicon, and convert text with it.

    \b
    Example:
      lexicon build
      lexicon lookup 공사
    """


for _module in (
    building,
    looking_up,
    reading,
    checking,
    converting,
    evaluating,
    training,
    exporting,
    reports,
    serving,
):
    for _command in _module.COMMANDS:
        main.add_command(_command)
