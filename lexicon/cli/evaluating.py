"""evaluate."""

from __future__ import annotations

from contextlib import ExitStack
from typing import TYPE_CHECKING, Any

import click

from lexicon.api.lexicon import Lexicon
from lexicon.cli import options
from lexicon.cli.converting import converter_options
from lexicon.cli.streams import note, write_json, write_lines
from lexicon.cli.terminal import cell, table_lines, write_table
from lexicon.shapes.plain import plain

if TYPE_CHECKING:
    from lexicon.evaluation.measures import Evaluation


@click.command()
@click.argument("texts", nargs=-1, required=True, metavar="KIND:PATH...")
@click.option("--split", type=options.SPLIT, help="Use only the documents of this split.")
@click.option("--sample", type=click.IntRange(1), metavar="N", help="Use only N sentences.")
@converter_options
@click.option("--rival-scorer", metavar="SCORER", help="Compare with another scorer.")
@click.option("--rival-db", metavar="FILE", help="Compare with another store.")
@click.option(
    "--predictions",
    metavar="FILE",
    help="Score another system's output, a line for each sentence, against this converter.",
)
@click.option("--errors", metavar="FILE", help="Write every error with its sentence: JSON Lines.")
@click.option("--sentences", metavar="FILE", help="Write the Hangul sentences, one a line.")
@options.query
def evaluate(
    texts: tuple[str, ...], rival_db: str | None, db: str, as_json: bool, **settings: Any
) -> None:
    """Measure conversion on labelled text that the store and the scorer have not seen.

    KIND is corpus (the default), okhc, parallel, glosses, wikipedia or namuwiki.

    \b
    Example:
      lexicon evaluate parallel:gold.jsonl --errors errors.jsonl
      lexicon evaluate parallel:gold.jsonl --predictions other-tool.txt
      lexicon evaluate corpus:news.jsonl --preset historical --rival-scorer frequency
    """
    with ExitStack() as stack:
        lex = stack.enter_context(Lexicon.open(db))
        rival = stack.enter_context(Lexicon.open(rival_db)) if rival_db else None
        result = lex.evaluate(texts, rival=rival, **settings)
    note_left_out(result.skipped, result.malformed)
    if as_json:
        write_json([plain(result)])
    elif settings["predictions"]:
        _write_tables(result, "predictions", "converter")
    else:
        _write_tables(result, "value", "rival")


def note_left_out(skipped: dict[str, int], malformed: list[str]) -> None:
    """Say which of a text's documents were not used, and why."""
    if skipped:
        note("Left out, by reason:")
        for line in table_lines(("", ""), [(count, reason) for reason, count in skipped.items()]):
            note(f"  {line}")
    for place in malformed:
        note(f"  {cell(place)}")


def _write_tables(result: Evaluation, first: str, rival: str) -> None:
    write_lines([f"{result.answers:,} Hanja words in {result.documents:,} documents\n"])
    rows: list[tuple[object, ...]] = []
    for name, value in result.measures.items():
        lead = result.differences.get(name)
        versus = (lead.rival, f"{lead.low:+.3f} to {lead.high:+.3f}") if lead else ("", "")
        rows.append((name.replace("_", " "), value, *versus))
    write_table(("measure", first, rival, "difference, 95% interval"), rows)
    if result.kinds:
        write_lines([""])
        kinds = [
            (kind, words, wrong, missed, wrong / words, missed / words)
            for kind, (words, wrong, missed, *_) in result.kinds.items()
        ]
        write_table(("kind", "words", "wrong", "missed", "wrong/words", "missed/words"), kinds)
    write_lines([""])
    write_table(("the text has", "the output has", "times"), result.errors)
