"""The options that commands share."""

from collections.abc import Callable
from typing import Any, TypeVar

import click

from lexicon.cli.streams import ENCODING
from lexicon.db.results import ERAS
from lexicon.encoding import codec_named
from lexicon.errors import LexiconError

F = TypeVar("F", bound=Callable[..., Any])


def together(*decorators: Callable[[Any], Any]) -> Callable[[F], F]:
    """Several options as one decorator."""

    def decorate(command: F) -> F:
        for decorator in reversed(decorators):
            command = decorator(command)
        return command

    return decorate


def _keep_encoding(context: click.Context, _: click.Parameter, name: str | None) -> None:
    """It goes to `streams`, which reads standard input for every command."""
    if name is not None:
        try:
            context.meta[ENCODING] = codec_named(name)
        except LexiconError as error:
            raise click.BadParameter(str(error)) from error


encoding = click.option(
    "--encoding",
    metavar="NAME",
    callback=_keep_encoding,
    expose_value=False,
    help="The input's encoding, such as cp949. Default: detected.",
)
db = click.option(
    "--db", metavar="FILE", help="The store. Default: LEXICON_DB, else in your data folder."
)
as_json = click.option("--json", "as_json", is_flag=True, help="Print JSON, an object a line.")
query = together(db, as_json)
stream_query = together(encoding, query)
"""For a query that reads standard input."""
output = click.option("-o", "--output", metavar="PATH", required=True, help="Where to write.")
scheduler = click.option("--scheduler", metavar="ADDRESS", help="Read the files on a Dask cluster.")
era = click.option(
    "--era",
    type=click.Choice(ERAS),
    default="modern",
    help="Rank for today's text (the default), or for old mixed script.",
)
SPLIT = click.Choice(["train", "validation", "test"])
