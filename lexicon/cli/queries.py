"""lookup, read, check and unify."""

import re
from collections.abc import Callable, Iterable, Iterator

import click

from lexicon import shapes
from lexicon.api import Lexicon
from lexicon.cli import options
from lexicon.cli.streams import document, lines, note, sentence, write, write_json, write_lines
from lexicon.cli.tables import cell, write_table
from lexicon.script.hanja import ANY_HANJA, HANJA, SELECTORS
from lexicon.shapes import Shape


@click.command()
@click.argument("forms", nargs=-1)
@click.option("--meaning", is_flag=True, help="Search the meanings for the arguments.")
@click.option("--rejected", is_flag=True, help="List the pairs that the build rejected.")
@options.query
def lookup(forms: tuple[str, ...], meaning: bool, rejected: bool, db: str, as_json: bool) -> None:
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
        answers = ((shapes.search if meaning else shapes.lookup)(lex, x) for x in lines(forms))
        if as_json:
            write_json(answers)
            return
        for number, answer in enumerate(a for a in answers if next(iter(a.values()))):
            write("\n" * bool(number))
            _show(answer)


def _show(answer: Shape) -> None:
    if "meaning" in answer:
        title = f"{answer['meaning']}  {'' if answer['entries'] else 'is in no meaning'}"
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
            write_json(shapes.read(lex, line) for line in lines(sentence(text)))
            return
        unknown = set()
        for part in _rewritten(text, lex.read):
            write(part)
            unknown.update(ANY_HANJA.findall(part))
        if unknown:
            note(f"Left as they are, for want of a reading: {' '.join(sorted(unknown))}")


@click.command()
@click.argument("pair", nargs=-1, metavar="[HANJA HANGUL]")
@click.option("--file", metavar="FILE", help="Check every pair of a CSV, TSV or spreadsheet.")
@options.query
def check(pair: tuple[str, ...], file: str | None, db: str, as_json: bool) -> None:
    """Say whether Hanja can be read as some Hangul, and why.

    Lines of standard input are HANJA<TAB>HANGUL.

    \b
    Example:
      lexicon check 朝鮮 고려
      lexicon check --file terms.xlsx
    """
    if len(pair) not in ((0,) if file else (0, 2)):
        raise click.UsageError("Give one HANJA and one HANGUL, or --file, or standard input.")
    with Lexicon.open(db) as lex:
        items = (_two_cells(line) for line in lines(["\t".join(pair)] if pair else []))
        verdicts = lex.check_file(file) if file else (lex.check(*item) for item in items)
        if as_json:
            write_json(map(shapes.verdict, verdicts))
            return
        for one in (one for one in verdicts if one.hanja or one.hangul):
            outcome = f"{'valid' if one.valid else 'rejected'} ({one.verdict})"
            write_lines(["\t".join(map(cell, (one.hanja, one.hangul, outcome, one.explanation)))])


def _two_cells(line: str) -> tuple[str, str]:
    """A pair as people type it: in either order, parted by a tab, a comma or a space."""
    cells = next((line.split(mark) for mark in "\t,;" if mark in line), None) or line.split()
    a, b = (text.strip().strip('"') for text in [*cells, "", ""][:2])
    return (b, a) if ANY_HANJA.search(b) and not ANY_HANJA.search(a) else (a, b)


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
            write_json(shapes.unify(lex, line) for line in lines(sentence(text)))
        else:
            for part in _rewritten(text, lex.unify):
                write(part)


COMMANDS = (lookup, read, check, unify)
