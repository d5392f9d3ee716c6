"""The option that chooses between the store's two rankings."""

import click

from lexicon.db.results import ERAS

era_option = click.option(
    "--era",
    type=click.Choice(ERAS),
    default="modern",
    help="Rank for today's text (the default), or for old mixed script.",
)
