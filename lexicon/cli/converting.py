"""spans, convert, evaluate and train."""

import sys
from typing import Any

import click

from lexicon import shapes
from lexicon.api import Lexicon
from lexicon.cli import options
from lexicon.cli.streams import (
    batches,
    document,
    note,
    progress,
    sentence,
    write,
    write_json,
    write_lines,
)
from lexicon.cli.tables import cell, write_table
from lexicon.convert.presets import PRESETS

_converter = options.together(
    click.option("--preset", type=click.Choice(list(PRESETS)), default="modern", show_default=True),
    click.option(
        "--scorer",
        default="context",
        show_default=True,
        help="`context`, `frequency`, or the path of a model from `lexicon train`.",
    ),
    click.option("--glossary", metavar="FILE", help="Terms that always win: CSV, TSV or xlsx."),
    click.option("--gate", type=float, help="The least sino prior, in place of the preset's."),
    click.option("--tau", type=float, help="The least probability, in place of the preset's."),
)


@click.command()
@click.argument("text", nargs=-1)
@options.query
def spans(text: tuple[str, ...], db: str, as_json: bool) -> None:
    """Show the spans of Hangul text that may be Sino-Korean, with their candidates.

    \b
    Example:
      lexicon spans 발전소 건설과 경제 발전
    """
    with Lexicon.open(db) as lex:
        for batch in batches(sentence(text)):
            for line, found in zip(batch, lex.spans_many(batch)):
                if as_json:
                    write_json([shapes.spans(line, found)])
                    continue
                write_lines([cell(line)])
                rows = [
                    (s.start, s.end, s.form, s.sino_prior, _offers(s.candidates)) for s in found
                ]
                write_table(("start", "end", "form", "prior", "candidates"), rows, "  ")


def _offers(offers: Any) -> str:
    names = [o.hanja if o.origin == "lexicon" else f"{o.hanja}[{o.origin}]" for o in offers[:6]]
    return " ".join(names) + (f" +{len(offers) - 6}" if len(offers) > 6 else "")


@click.command()
@click.argument("text", nargs=-1)
@_converter
@click.option(
    "--format",
    "layout",
    type=click.Choice(["mixed", "gloss", "ruby", "json"]),
    default="mixed",
    help="政府는 (default), 정부(政府)는, HTML ruby, or the same as --json.",
)
@options.query
def convert(text: tuple[str, ...], layout: str, db: str, as_json: bool, **settings: Any) -> None:
    """Convert Hangul to mixed script. Standard input is one document.

    \b
    Example:
      lexicon convert 정부는 발전소 건설을 시작했다
      lexicon convert --glossary terms.xlsx --format gloss < article.txt
    """
    from lexicon.convert.conversion import by_line

    typed = not text and sys.stdin.isatty()
    source = document(text)
    with Lexicon.open(db) as lex:
        done = lex.convert_stream(source, look_ahead=not typed, **settings)
        if as_json or layout == "json":
            write_json(map(shapes.conversion, by_line(done)))
            return
        for piece in done:
            write(getattr(piece, {"mixed": "output", "gloss": "glossed", "ruby": "ruby"}[layout]))


@click.command()
@click.argument("texts", nargs=-1, required=True, metavar="KIND:PATH...")
@click.option("--split", type=options.SPLIT, help="Use only the documents of this split.")
@_converter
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
        write_json([shapes.plain(result)])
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


@click.command()
@click.argument("records")
@options.output
@click.option(
    "--scorer",
    type=click.Choice(["context", "cross-encoder"]),
    default="context",
    show_default=True,
)
@click.option("--epochs", type=click.IntRange(1), help="Default: 2, or 1 for a cross-encoder.")
@click.option("--base", help="The cross-encoder's model. Default: FacebookAI/xlm-roberta-base.")
@click.option("--steps", type=click.IntRange(1), help="Stop a cross-encoder after so many steps.")
@click.option(
    "--batch-size", type=click.IntRange(1), help="Records a step and process. Default: 16."
)
@click.option("--learning-rate", type=click.FloatRange(0), help="Default: 3e-5.")
@options.db
def train(records: str, output: str, scorer: str, db: str, **settings: Any) -> None:
    """Train a scorer on a folder from `lexicon export records`.

    \b
    Example:
      lexicon train records -o context.npz
      torchrun --nproc-per-node 8 -m lexicon train records -o model --scorer cross-encoder
    """
    given = {name: value for name, value in settings.items() if value is not None}
    if scorer == "cross-encoder":
        note(f"Trained on {Lexicon.train_cross_encoder(records, output, **given):,} records.")
    elif extra := sorted(given.keys() - {"epochs"}):
        raise click.UsageError(f"--{extra[0].replace('_', '-')} needs --scorer cross-encoder.")
    else:
        with Lexicon.open(db) as lex, progress() as show:
            lex.train(records, output, progress=show, **given)
    note(f"Wrote {output}. Use it with --scorer {output}.")


COMMANDS = (spans, convert, evaluate, train)
