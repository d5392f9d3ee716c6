"""concordance."""

import click

from lexicon.api.lexicon import Lexicon
from lexicon.cli import options
from lexicon.cli.streams import note, write_json, write_lines
from lexicon.cli.terminal import cell, padded


@click.command()
@click.argument("word")
@click.argument("texts", nargs=-1, metavar="[KIND:PATH]...")
@click.option(
    "--limit", type=click.IntRange(1), metavar="N", default=50, help="Most lines. Default: 50."
)
@click.option(
    "--width",
    type=click.IntRange(1),
    metavar="N",
    default=16,
    help="Characters on either side. Default: 16.",
)
@options.query
def concordance(
    word: str, texts: tuple[str, ...], limit: int, width: int, db: str, as_json: bool
) -> None:
    """Show a word in its lines, from your files and from the store's examples.

    KIND is one of `build`'s, such as corpus (the default), wikipedia or nikl.

    \b
    Example:
      lexicon concordance 發電
      lexicon concordance 발전 corpus:news.jsonl --limit 200
    """
    notes: list[str] = []
    with Lexicon.open(db) as lex:
        found = lex.concordance(
            word, texts, limit=limit + 1, width=width, progress=lambda text, _: notes.append(text)
        )
    lines = found[:limit]
    if as_json:
        write_json(line._asdict() for line in lines)
    elif lines:
        lefts = padded([cell(line.left) for line in lines], on_left=True)
        rights = padded([cell(f"[{line.word}]{line.right}") for line in lines])
        meant = padded([line.hanja or "" for line in lines])
        places = (cell(f"{line.source} {line.document or ''}").rstrip() for line in lines)
        write_lines(map("{}{}  {}  {}".format, lefts, rights, meant, places))
    if not lines:
        notes.append(f"No line has {cell(word)}. Name text to search, such as corpus:news.txt.")
    elif len(found) > limit:
        notes.append(f"These are the first {limit:,} lines. --limit shows more.")
    for text in notes:
        note(text)
