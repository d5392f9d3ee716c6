"""read and unify."""

import re
from collections.abc import Callable, Iterator

import click

from lexicon.api.lexicon import Lexicon
from lexicon.cli import options
from lexicon.cli.streams import document, lines, note, sentence, write, write_json
from lexicon.cli.terminal import write_table
from lexicon.script.hanja import ANY_HANJA, HANJA, SELECTORS
from lexicon.shapes import texts as text_shapes

# Matched against reversed text: the end of a block that the next one may continue.
_OPEN_RUN = re.compile(f"[{HANJA}{SELECTORS}]*[0-9０-９]?")


def _before_open_run(block: str) -> int:
    run = _OPEN_RUN.match(block[::-1])
    assert run is not None
    return len(block) - run.end()


def _rewritten(words: tuple[str, ...], rewrite: Callable[[str], str]) -> Iterator[str]:
    """The text through `rewrite` in parts that cut no run of Hanja, however long its lines."""
    held: list[str] = []
    for block in document(words):
        if cut := block.rfind("\n") + 1 or _before_open_run(block):
            yield rewrite("".join([*held, block[:cut]]))
            held = []
        held.append(block[cut:])
    yield rewrite("".join(held))


@click.command()
@click.argument("text", nargs=-1)
@options.query
def read(text: tuple[str, ...], db: str, as_json: bool) -> None:
    """Write Hanja or mixed script in Hangul.

    \b
    Example:
      lexicon read 政府는 發電所 建設을 始作했다
      lexicon read < old.txt > new.txt
    """
    with Lexicon.open(db) as lex:
        if as_json:
            write_json(text_shapes.read(lex, line) for line in lines(sentence(text)))
            return
        unknown = set()
        for part in _rewritten(text, lex.read):
            write(part)
            unknown.update(ANY_HANJA.findall(part))
        if unknown:
            note(f"Left as they are, for want of a reading: {' '.join(sorted(unknown))}")


@click.command()
@click.argument("text", nargs=-1)
@click.option("--list", "listing", is_flag=True, help="List the variant table with its evidence.")
@options.query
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
            write_json(text_shapes.unify(lex, line) for line in lines(sentence(text)))
        else:
            for part in _rewritten(text, lex.unify):
                write(part)


COMMANDS = (read, unify)
