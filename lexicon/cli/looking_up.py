"""lookup."""

from collections.abc import Iterable, Iterator

import click

from lexicon.api.lexicon import Lexicon
from lexicon.api.queries import ENCODER
from lexicon.cli import options
from lexicon.cli.answers import AnswerView
from lexicon.cli.streams import item_batches, items, progress, write_json, write_lines
from lexicon.cli.terminal import tab_separated
from lexicon.db.results import Era
from lexicon.shapes import entry_shapes
from lexicon.shapes.plain import Shape

_LIMIT, _SEMANTIC_LIMIT = 50, 10


@click.command()
@click.argument("words", nargs=-1)
@options.era
@click.option("--all", "everything", is_flag=True, help="Also rare spellings, and the sources.")
@click.option(
    "--limit", type=click.IntRange(1), metavar="N", help="Most matches. Default: 50; semantic, 10."
)
@click.option("--meaning", is_flag=True, help="Search the definitions and 훈음.")
@click.option(
    "--semantic",
    is_flag=True,
    help="Search by closeness of meaning, in any language. Needs the `semantic` extra.",
)
@click.option("--encoder", metavar="NAME", help="The model for --semantic: a hub name or a folder.")
@click.option("--rejected", is_flag=True, help="List the pairs that the build rejected.")
@options.stream_query
def lookup(
    words: tuple[str, ...],
    era: Era,
    everything: bool,
    limit: int | None,
    meaning: bool,
    semantic: bool,
    encoder: str | None,
    rejected: bool,
    db: str,
    as_json: bool,
) -> None:
    """Show a Hangul form's ranked candidates, a Hanja word's readings, or what fits a pattern.

    In a pattern, * stands for any characters and ? for one. With no WORDS, each line of standard
    input is looked up.

    \b
    Example:
      lexicon lookup 공사 김영삼 國際聯合
      lexicon lookup '발전*' '*電*' '電?' --limit 10
      lexicon lookup --meaning construction
      lexicon lookup --meaning --semantic 'making electricity'
    """
    with Lexicon.open(db) as lex:
        if rejected:
            pairs = (r._asdict() for word in words or [None] for r in lex.rejections(word))
            (write_json if as_json else _show_rejections)(pairs)
            return
        limit = limit or (_SEMANTIC_LIMIT if semantic or encoder else _LIMIT)
        if semantic or encoder:
            answers = _closest(lex, items(words), limit, era, encoder or ENCODER)
        elif meaning:
            answers = (entry_shapes.search(lex, text, limit, era=era) for text in items(words))
        else:
            parts = (entry_shapes.lookups(lex, batch, era, limit) for batch in item_batches(words))
            answers = (answer for part in parts for answer in part)
        (write_json if as_json else AnswerView(era, everything).show)(answers)


def _closest(
    lex: Lexicon, questions: Iterable[str], limit: int, era: Era, encoder: str
) -> Iterator[Shape]:
    for question in questions:
        with progress() as show:
            answer = entry_shapes.search(
                lex, question, limit, era=era, semantic=True, encoder=encoder, progress=show
            )
        yield answer


def _show_rejections(pairs: Iterable[Shape]) -> None:
    columns = ("hanja", "form", "source", "reason", "alignment")
    write_lines(tab_separated(map(pair.get, columns)) for pair in pairs)
