"""serve."""

import click

from lexicon.cli import options
from lexicon.cli.streams import note


@click.command()
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=8000,
    show_default=True,
    help="0 picks a free one.",
)
@click.option("--host", default="127.0.0.1", show_default=True, help="The address to listen on.")
@options.db
def serve(port: int, host: str, db: str) -> None:
    """Serve the editor, the dictionary and a JSON API. Needs the `web` extra.

    \b
    Example:
      lexicon serve --port 8080
    """
    from lexicon.web import serve

    serve(db, host, port, lambda url: note(f"Serving on {url}"))
