"""export records."""

from typing import TYPE_CHECKING, Any

import click

from lexicon.api.lexicon import Lexicon
from lexicon.cli import options
from lexicon.cli.streams import note

if TYPE_CHECKING:
    pass


@click.command()
@click.argument("texts", nargs=-1, required=True, metavar="KIND:PATH...")
@options.output
@click.option("--split", "splits", type=options.SPLIT, multiple=True, help="Default: all three.")
@click.option("--shards", type=int, default=8, show_default=True, help="Of the train split.")
@click.option("--max-candidates", type=int, default=12, show_default=True)
@click.option("--keep-hangul", is_flag=True, help="Offer the Hangul itself, with examples of it.")
@click.option("--hard", "hard_only", is_flag=True, help="Only the hard words.")
@options.scheduler
@options.db
def records(
    texts: tuple[str, ...], output: str, splits: tuple[str, ...], db: str, **settings: Any
) -> None:
    """Training records from mixed-script or glossed text, as a folder of Parquet shards.

    KIND is corpus (the default), okhc, glosses, wikipedia or namuwiki.

    \b
    Example:
      lexicon export records corpus:news.jsonl -o records --split train
    """
    with Lexicon.open(db) as lex:
        done = lex.export_records(output, texts, splits=splits or None, **settings)
    note(f"Wrote {done.rows:,} rows to {done.path}.")
