"""review."""

from typing import Any

import click

from lexicon.api.lexicon import Lexicon
from lexicon.cli import options
from lexicon.cli.streams import note
from lexicon.search.doubts import DOUBTS


@click.command()
@click.option("-o", "--output", default="review.xlsx", metavar="FILE", help=".xlsx, .csv or .tsv.")
@click.option("--only", type=click.Choice(DOUBTS), multiple=True, help="Only this kind of doubt.")
@click.option(
    "--limit", type=click.IntRange(1), metavar="N", default=1000, help="Most rows. Default: 1000."
)
@options.era
@options.db
def review(output: str, db: str, **settings: Any) -> None:
    """Write a spreadsheet of the pairs that deserve a look, the most used first.

    Mark rows pin, add or block, and name the sheet in a recipe's [words] under `review`.

    \b
    Example:
      lexicon review -o review.xlsx --limit 300
    """
    with Lexicon.open(db) as lex:
        done = lex.review(output, **settings)
    kinds = ", ".join(f"{rows:,} {doubt}" for doubt, rows in done.details["doubts"].items())
    note(f"Wrote {done.rows:,} rows to {done.path}: {kinds}.")
    note("Mark rows pin, add or block. Then name the sheet as `review` in a recipe's [words].")
