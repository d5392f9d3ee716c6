"""concordance."""

import click

from lexicon.api.lexicon import Lexicon
from lexicon.cli import options
from lexicon.cli.streams import chosen_encoding, note, write_json, write_lines
from lexicon.cli.terminal import cell, padded


@click.command()
@click.argument("word")
@click.argument("texts", nargs=-1, metavar="[[KIND:]PATH]...")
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
@options.encoding
@options.query
def concordance(
    word: str, texts: tuple[str, ...], limit: int, width: int, db: str, as_json: bool
) -> None:
    """Show a word in its lines, from your files and from the store's examples.

    PATH is a file or a folder. Of HTML, Markdown, DOCX, HWPX and subtitles, the prose is searched.
    KIND is one of `build`'s, such as corpus (the default), wikipedia or nikl.

    \b
    Example:
      lexicon concordance 發電
      lexicon concordance 朴達淳 articles/ report.docx
      lexicon concordance 발전 corpus:news.jsonl --limit 200
    """
    notes: list[str] = []
    with Lexicon.open(db) as lex:
        found = lex.concordance(
            word,
            texts,
            limit=limit + 1,
            width=width,
            encoding=chosen_encoding(),
            progress=lambda text, _: notes.append(text),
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
        if texts:
            notes.append(f"No line of {', '.join(texts)} or of the store's examples has {word}.")
        else:
            notes.append(f"The store has no example of {word}. Name files or folders to search.")
    elif len(found) > limit:
        notes.append(f"There are more lines than {limit:,}. Raise --limit to see them.")
    for text in notes:
        note(cell(text))
