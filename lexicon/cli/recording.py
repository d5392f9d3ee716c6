"""export records."""

from typing import Any

import click

from lexicon.api.lexicon import Lexicon
from lexicon.cli import options
from lexicon.cli.evaluating import note_left_out
from lexicon.cli.streams import note
from lexicon.db.results import ERAS


@click.command()
@click.argument("texts", nargs=-1, required=True, metavar="KIND:PATH...")
@options.output
@click.option(
    "--split", "splits", type=options.SPLIT, multiple=True, help="Only this split. May be repeated."
)
@click.option(
    "--shards", type=int, default=8, metavar="N", help="Files of the train split. Default: 8."
)
@click.option(
    "--max-candidates",
    type=int,
    default=12,
    metavar="N",
    help="Most candidates in a record. Default: 12.",
)
@click.option(
    "--keep-hangul",
    is_flag=True,
    help="Make the Hangul a candidate too, and write records for the words left in Hangul.",
)
@click.option("--hard", "hard_only", is_flag=True, help="Only the words of `stats --hard`.")
@click.option(
    "--ambiguous",
    "ambiguous_only",
    is_flag=True,
    help="Only where the store has the right spelling and another.",
)
@click.option(
    "--era",
    type=click.Choice(list(ERAS)),
    help="The text's era. Default: historical for corpus and okhc, else modern.",
)
@options.scheduler
@options.db
def records(
    texts: tuple[str, ...], output: str, splits: tuple[str, ...], db: str, **settings: Any
) -> None:
    """Training records from labelled text, as a folder of Parquet shards.

    KIND is corpus (the default), okhc, parallel, glosses, wikipedia, namuwiki, or nikl for a
    dictionary's examples.

    \b
    Example:
      lexicon export records corpus:news.jsonl -o records --split train
      lexicon export records parallel:gold.jsonl nikl:krdict.xml -o records --ambiguous
    """
    with Lexicon.open(db) as lex:
        done = lex.export_records(output, texts, splits=splits or None, **settings)
    for split, figures in done.details["splits"].items():
        note(_described(split, figures))
    note_left_out(done.details["skipped"], done.details["malformed"])
    note(f"Wrote {done.rows:,} rows to {done.path}.")


def _described(split: str, figures: dict[str, Any]) -> str:
    """Records with nothing to choose inflate any accuracy, so their share is always shown."""
    size, left_over = figures["records"], figures["left_over"]
    return (
        f"Wrote {size:,} {split} records: "
        f"{figures['one_candidate'] / size:.0%} have one candidate, "
        f"{figures['gold_added'] / size:.0%} a gold that the store lacks, and "
        f"{figures['ambiguous'] / size:.0%} are ambiguous."
        + (f" Left out {left_over} more, so that every shard is of one size." if left_over else "")
    )
