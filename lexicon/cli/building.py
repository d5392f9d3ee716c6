"""build and sources."""

import click

from lexicon.api.lexicon import Lexicon
from lexicon.cli import options
from lexicon.cli.reports import show_sources
from lexicon.cli.streams import progress, write_json, write_lines
from lexicon.cli.terminal import write_table
from lexicon.paths import cache_path
from lexicon.shapes.plain import plain


@click.command()
@click.argument("recipe", default="starter")
@click.option("--add", multiple=True, metavar="KIND:PATH", help="Add a file, folder or glob.")
@click.option(
    "--encoding", metavar="NAME", help="Your files' encoding, such as cp949. Default: detected."
)
@click.option("--force", is_flag=True, help="Replace a store even if sources would be lost.")
@click.option("--offline", is_flag=True, help="Use only what is already downloaded.")
@options.scheduler
@options.query
def build(
    recipe: str,
    add: tuple[str, ...],
    encoding: str | None,
    force: bool,
    offline: bool,
    scheduler: str | None,
    db: str,
    as_json: bool,
) -> None:
    """Build the store from RECIPE: starter (embedded), open, full, or a TOML file.

    KIND is unihan, kaikki, kowiktionary, libhangul, nikl, pairs, okhc, corpus, parallel,
    wikipedia, namuwiki or glosses.

    \b
    Example:
      lexicon build
      lexicon build --add corpus:newspapers/ --add pairs:terms.xlsx
    """
    with progress() as show:
        lex = Lexicon.build(
            recipe,
            db=db,
            add=add,
            encoding=encoding,
            force=force,
            offline=offline,
            scheduler=scheduler,
            progress=show,
        )
    with lex:
        stats = lex.stats()
    if as_json:
        write_json([plain(stats)])
        return
    show_sources(stats.sources)
    write_lines([f"\nBuilt {stats.forms:,} forms with {stats.candidates:,} candidates: {lex.path}"])


@click.command()
@options.query
def sources(db: str, as_json: bool) -> None:
    """List the sources that can be downloaded, with their licences and what is cached.

    \b
    Example:
      lexicon sources
    """
    entries = Lexicon.sources()
    if as_json:
        write_json(map(plain, entries))
        return
    rows = [
        (
            e.name,
            e.megabytes,
            e.licence,
            e.commercial,
            e.cached or (e.cached_bytes > 0 and "partly"),
            e.url,
        )
        for e in entries
    ]
    write_table(("source", "MB", "licence", "commercial use", "cached", "url"), rows)
    write_lines([f"\nCache: {cache_path()}"])
