"""lookup."""

from collections.abc import Iterable

import click

from lexicon.api.lexicon import Lexicon
from lexicon.cli import options
from lexicon.cli.streams import lines, write, write_json, write_lines
from lexicon.cli.terminal import cell, write_table
from lexicon.shapes import entries as entry_shapes
from lexicon.shapes.plain import Shape


@click.command()
@click.argument("forms", nargs=-1)
@click.option("--meaning", is_flag=True, help="Search the meanings for the arguments.")
@click.option("--rejected", is_flag=True, help="List the pairs that the build rejected.")
@click.option("--limit", type=click.IntRange(1), default=50, help="Most matches to show.")
@options.query
def lookup(
    forms: tuple[str, ...], meaning: bool, rejected: bool, limit: int, db: str, as_json: bool
) -> None:
    """Show a Hangul form's ranked candidates, or a Hanja word's readings.

    \b
    Example:
      lexicon lookup 공사 김영삼 國際聯合
      lexicon lookup --meaning construction
    """
    with Lexicon.open(db) as lex:
        if rejected:
            pairs = (r._asdict() for word in forms or [None] for r in lex.rejections(word))
            (write_json if as_json else _show_rejections)(pairs)
            return
        answers = (
            (entry_shapes.search if meaning else entry_shapes.lookup)(lex, x, limit)
            for x in lines(forms)
        )
        if as_json:
            write_json(answers)
            return
        for number, answer in enumerate(a for a in answers if next(iter(a.values()))):
            write("\n" * bool(number))
            _show(answer)


def _show(answer: Shape) -> None:
    if "meaning" in answer:
        title = f"{answer['meaning']}  {'' if answer['entries'] else 'is in no meaning'}"
    elif "pattern" in answer:
        title = f"{answer['pattern']}  {'' if answer['entries'] else 'fits no word'}"
    elif "hanja" in answer:
        title = f"{answer['hanja']}  {', '.join(answer['readings']) or 'has no known reading'}"
    elif not answer["candidates"]:
        advice = f" Did you mean {answer['suggestion']}?" if answer["suggestion"] else ""
        title = f"{answer['form']}  is not in the lexicon.{advice}"
    elif answer["sino_prior"] is None:
        title = f"{answer['form']}  no sino prior: the mixed-script text never has it"
    else:
        title = "{form}  sino prior {sino_prior:.2f} ({n_hanja:,} in Hanja, {n_hangul:,} in Hangul)"
        title = title.format(**answer)
    write_lines([cell(title.rstrip())])
    rows = [
        (
            *(c.get("form", ""), c["hanja"], c["count"], c["share"], c["sources"]),
            " ".join(c["variants"]),
            c["verdict"] if c["verdict"] in ("northern", "period") else "",
            "; ".join(m["text"] for m in c["meanings"][:2] if m["text"]),
        )
        for c in answer.get("candidates") or answer.get("entries", ())
    ]
    header = ("form", "hanja", "count", "share", "sources", "variants", "spelling", "meaning")
    write_table(header, rows, "  ")
    for pair in answer.get("rejected", ()):
        write_lines(
            ["  " + cell("rejected: {hanja} {form} from {source}, {reason}".format(**pair))]
        )


def _show_rejections(pairs: Iterable[Shape]) -> None:
    columns = ("hanja", "form", "source", "reason", "alignment")
    write_lines("\t".join(cell(pair[column]) for column in columns) for pair in pairs)


COMMANDS = (lookup,)
