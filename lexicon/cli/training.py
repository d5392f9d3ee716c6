"""train."""

from typing import Any

import click

from lexicon.api.lexicon import Lexicon
from lexicon.cli import options
from lexicon.cli.streams import note, progress


@click.command()
@click.argument("records")
@options.output
@click.option(
    "--scorer",
    type=click.Choice(["context", "cross-encoder"]),
    default="context",
    show_default=True,
    help="Adapt the shipped model, or fine-tune a transformer (needs the `neural` extra).",
)
@click.option(
    "--epochs",
    type=click.IntRange(1),
    metavar="N",
    help="Passes over the records. Default: 2, or 1 for a cross-encoder.",
)
@click.option("--base", help="The cross-encoder's model. Default: FacebookAI/xlm-roberta-base.")
@click.option(
    "--steps", type=click.IntRange(1), metavar="N", help="Stop a cross-encoder after so many steps."
)
@click.option(
    "--batch-size",
    type=click.IntRange(1),
    metavar="N",
    help="A cross-encoder's records in one step of one process. Default: 16.",
)
@click.option("--learning-rate", type=click.FloatRange(0), help="A cross-encoder's. Default: 3e-5.")
@options.db
def train(records: str, output: str, scorer: str, db: str, **settings: Any) -> None:
    """Train a scorer on a folder from `lexicon export records`.

    \b
    Example:
      lexicon train records -o context.npz
      torchrun --nproc-per-node 8 -m lexicon train records -o model --scorer cross-encoder
    """
    given = {name: value for name, value in settings.items() if value is not None}
    if scorer == "cross-encoder":
        note(
            f"Trained on {Lexicon.train_cross_encoder(records, output, db=db, **given):,} records."
        )
    elif extra := sorted(given.keys() - {"epochs"}):
        raise click.UsageError(f"--{extra[0].replace('_', '-')} needs --scorer cross-encoder.")
    else:
        with Lexicon.open(db) as lex, progress() as show:
            result = lex.train(records, output, progress=show, **given)
        note(
            f"Of {result.validation_words:,} validation words, this model spells "
            f"{result.accuracy:.1%} right, and the shipped one {result.shipped_accuracy:.1%}."
        )
        if not result.epochs:
            note("Training did not help, so the model has the shipped weights.")
    note(f"Wrote {output}. Use it with --scorer {output}.")
