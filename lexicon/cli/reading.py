"""read and unify."""

from collections.abc import Iterable
from typing import Any

import click

from lexicon.api.lexicon import Lexicon
from lexicon.cli import options
from lexicon.cli.jobs import WRITTEN_AS, Job, document_options
from lexicon.cli.streams import batches, document, note, sentence, write, write_json
from lexicon.cli.terminal import write_table
from lexicon.documents.lines import by_line, whole_lines
from lexicon.shapes import text_shapes


@click.command()
@click.option(
    "--format",
    "layout",
    type=click.Choice(["plain", "gloss", "ruby", "json"]),
    default="plain",
    help="정부는 (default), 정부(政府)는, ruby, or the same as --json.",
)
@click.option(
    "--scope",
    type=click.Choice(["all", "words", "homophones"]),
    default="all",
    help="What keeps its Hanja in a gloss or ruby: `all` (default), `words` of two or more "
    "syllables, or only `homophones`, which a reader could mistake.",
)
@click.option("--first", is_flag=True, help="Gloss only the first use of each word.")
@click.option("--glossary", metavar="FILE", help="Readings that always win: CSV, TSV or xlsx.")
@click.option("--northern", is_flag=True, help="North Korean spelling: 로동, 력사.")
@document_options
def read(
    job: Job, layout: str, scope: str, first: bool, db: str, as_json: bool, **settings: Any
) -> None:
    """Write Hanja or mixed script in Hangul.

    \b
    Example:
      lexicon read 政府는 發電所 建設을 始作했다
      lexicon read < old.txt > new.txt
      lexicon read --format gloss --first --file old/ -o new/
    """
    layout = "json" if as_json else layout
    if layout == "plain" and (first or scope != "all"):
        raise click.UsageError("--scope and --first choose glosses. Add --format gloss or ruby.")
    glossing: dict[str, Any] = {"scope": scope, "first": first}
    with Lexicon.open(db) as lex:
        if layout == "json":
            for name, blocks in job.prose():
                readings = by_line(lex.read_stream(blocks, **glossing, **settings))
                write_json(name | text_shapes.reading(lex, line) for line in readings)
            return
        if not job.is_stream:
            job.rewrite(lex.read_document, lex.read_files, format=layout, **glossing, **settings)
            return
        if layout == "plain":
            parts: Iterable[str] = map(lex.reader(**settings), whole_lines(job.stream()))
        else:
            pieces = lex.read_stream(job.stream(), **glossing, **settings)
            parts = (getattr(piece, WRITTEN_AS[layout]) for piece in pieces)
        unknown = set()
        for part in parts:
            write(part)
            unknown.update(lex.unknown(part))
        if unknown:
            note(f"Left as they are, for want of a reading: {' '.join(sorted(unknown))}")


@click.command()
@click.argument("text", nargs=-1)
@click.option("--list", "listing", is_flag=True, help="List the variant table with its evidence.")
@options.stream_query
def unify(text: tuple[str, ...], listing: bool, db: str, as_json: bool) -> None:
    """Replace variant characters with standard ones.

    \b
    Example:
      lexicon unify 市塲
      lexicon unify --list 塲决
    """
    with Lexicon.open(db) as lex:
        if listing:
            asked = "".join(text)
            rows = [
                v for v in lex.variants() if not asked or v.variant in asked or v.standard in asked
            ]
            if as_json:
                write_json(row._asdict() for row in rows)
            else:
                write_table(("variant", "standard", "evidence", "folded"), rows)
        elif as_json:
            for batch in batches(sentence(text)):
                write_json(text_shapes.unify(lex, line) for line in batch)
        else:
            for part in whole_lines(document(text)):
                write(lex.unify(part))
