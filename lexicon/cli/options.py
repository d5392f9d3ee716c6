"""The options that commands share."""

from collections.abc import Callable
from typing import Any, TypeVar

import click

F = TypeVar("F", bound=Callable[..., Any])


def together(*decorators: Callable[[Any], Any]) -> Callable[[F], F]:
    """Several options as one decorator."""

    def decorate(command: F) -> F:
        for decorator in reversed(decorators):
            command = decorator(command)
        return command

    return decorate


db = click.option(
    "--db", metavar="FILE", help="The store. Default: LEXICON_DB, else in your data folder."
)
as_json = click.option("--json", "as_json", is_flag=True, help="Print JSON, an object a line.")
query = together(db, as_json)
output = click.option("-o", "--output", metavar="PATH", required=True, help="Where to write.")
scheduler = click.option("--scheduler", metavar="ADDRESS", help="Read the files on a Dask cluster.")
SPLIT = click.Choice(["train", "validation", "test"])
