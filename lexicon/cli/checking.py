"""check."""

from itertools import starmap
from typing import TYPE_CHECKING

import click

from lexicon.api.lexicon import Lexicon
from lexicon.cli import options
from lexicon.cli.streams import chosen_encoding, items, write_json, write_lines
from lexicon.cli.terminal import tab_separated
from lexicon.script.hanja import ANY_HANJA
from lexicon.shapes import text_shapes

if TYPE_CHECKING:
    from lexicon.reading.validation import Verdict


@click.command()
@click.argument("pair", nargs=-1, metavar="[HANJA HANGUL]")
@click.option("--file", metavar="FILE", help="Check every pair of a CSV, TSV or spreadsheet.")
@options.stream_query
def check(pair: tuple[str, ...], file: str | None, db: str, as_json: bool) -> None:
    """Say whether Hanja can be read as some Hangul, and why.

    Lines of standard input are pairs, in either order, parted by a tab, a comma or a space.

    \b
    Example:
      lexicon check 朝鮮 고려
      lexicon check --file terms.xlsx
    """
    if len(pair) not in ((0,) if file else (0, 2)):
        raise click.UsageError("Give one HANJA and one HANGUL, or --file, or standard input.")
    with Lexicon.open(db) as lex:
        pairs = map(_two_cells, items(["\t".join(pair)] if pair else []))
        verdicts = (
            lex.check_file(file, encoding=chosen_encoding()) if file else starmap(lex.check, pairs)
        )
        if as_json:
            write_json(map(text_shapes.verdict, verdicts))
            return
        write_lines(_line(one) for one in verdicts if one.hanja or one.hangul)


def _line(one: "Verdict") -> str:
    outcome = f"{'valid' if one.valid else 'rejected'} ({one.verdict})"
    return tab_separated((one.hanja, one.hangul, outcome, one.explanation))


def _two_cells(line: str) -> tuple[str, str]:
    """A pair as people type it: in either order, parted by a tab, a comma or a space."""
    separator = "\t" if "\t" in line else "," if "," in line else ";" if ";" in line else None
    first, second, *_ = *line.split(separator), "", ""
    first, second = first.strip().strip('"'), second.strip().strip('"')
    is_swapped = ANY_HANJA.search(second) and not ANY_HANJA.search(first)
    return (second, first) if is_swapped else (first, second)
