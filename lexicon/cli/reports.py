"""stats and diff."""

import click

from lexicon.api.lexicon import Lexicon
from lexicon.cli import options
from lexicon.cli.streams import write_json, write_lines
from lexicon.cli.terminal import cell, write_table
from lexicon.db.results import SourceInfo
from lexicon.shapes import entry_shapes
from lexicon.shapes.plain import plain


def show_sources(infos: list[SourceInfo]) -> None:
    """What the build read, kept and left out."""
    rows = [(info.name, info.read, info.kept, info.rejected, info.skipped) for info in infos]
    write_table(("source", "read", "kept", "rejected", "skipped"), rows)
    write_lines(f"malformed: {cell(example)}" for info in infos for example in info.malformed)


@click.command()
@click.option("--hard", is_flag=True, help="List the hard words instead.")
@options.query
def stats(hard: bool, db: str, as_json: bool) -> None:
    """Show the store's figures and sources.

    A hard word has 100 or more uses, and its commonest Hanja takes at most 90% of them.

    \b
    Example:
      lexicon stats
      lexicon stats --hard
    """
    with Lexicon.open(db) as lex:
        figures, words = lex.stats(), lex.hard_words() if hard else []
    if as_json:
        write_json(map(plain, words if hard else [figures]))
    elif hard:
        write_table(("form", "tokens", "baseline"), words)
    else:
        write_table(
            ("", ""), [(title, getattr(figures, x)) for x, title in entry_shapes.FIGURES.items()]
        )
        write_lines([""])
        show_sources(figures.sources)
        write_lines([""])
        rows = [(info.name, info.version, info.licence) for info in figures.sources]
        write_table(("source", "version", "licence"), rows)
        write_lines([f"\nFingerprint {figures.fingerprint}"])


@click.command()
@click.argument("old")
@click.argument("new", required=False)
@click.option(
    "--limit",
    type=click.IntRange(0),
    metavar="N",
    default=10,
    help="Examples of each kind of change. Default: 10.",
)
@options.query
def diff(old: str, new: str | None, limit: int, db: str, as_json: bool) -> None:
    """Show what changed from the store OLD to the store NEW, the most frequent first.

    NEW is the usual store unless you name one.

    \b
    Example:
      lexicon diff old.db new.db
    """
    with Lexicon.open(old) as before, Lexicon.open(new or db) as after:
        changes = before.diff(after, limit)
    if as_json:
        write_json([plain(changes)])
        return
    for name, change in changes._asdict().items():
        title = name.replace("_", " ").capitalize()
        if isinstance(change, list):
            write_lines([f"{title}: {', '.join(change) or 'none'}"])
        else:
            write_lines([f"{title}: {change.total:,}"])
            write_table(("form", "old", "new", "uses"), change.top, "  ")
