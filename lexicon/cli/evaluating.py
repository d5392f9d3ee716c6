"""evaluate."""

from typing import Any

import click

from lexicon.api.lexicon import Lexicon
from lexicon.cli import options
from lexicon.cli.converting import converter_options
from lexicon.cli.streams import (
    write_json,
    write_lines,
)
from lexicon.cli.terminal import write_table
from lexicon.shapes.plain import plain


@click.command()
@click.argument("texts", nargs=-1, required=True, metavar="KIND:PATH...")
@click.option("--split", type=options.SPLIT, help="Use only the documents of this split.")
@converter_options
@click.option("--rival-scorer", metavar="SCORER", help="Compare with another scorer.")
@click.option("--rival-db", metavar="FILE", help="Compare with another store.")
@options.query
def evaluate(
    texts: tuple[str, ...], rival_db: str | None, db: str, as_json: bool, **settings: Any
) -> None:
    """Measure conversion on mixed-script or glossed text that the build has not seen.

    KIND is corpus (the default), okhc, glosses, wikipedia or namuwiki.

    \b
    Example:
      lexicon evaluate corpus:news.jsonl --preset historical --rival-scorer frequency
    """
    with Lexicon.open(db) as lex:
        result = lex.evaluate(texts, rival=Lexicon.open(rival_db) if rival_db else None, **settings)
    if as_json:
        write_json([plain(result)])
        return
    write_lines([f"{result.answers:,} Hanja words in {result.documents:,} documents\n"])
    rows: list[tuple[object, ...]] = []
    for name, value in result.measures.items():
        lead = result.differences.get(name)
        versus = (lead.rival, f"{lead.low:+.3f} to {lead.high:+.3f}") if lead else ("", "")
        rows.append((name.replace("_", " "), value, *versus))
    write_table(("measure", "value", "rival", "lead, 95% interval"), rows)
    write_lines([""])
    write_table(("the text has", "the output has", "times"), result.errors)


COMMANDS = (evaluate,)
