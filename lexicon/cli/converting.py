"""spans and convert."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import click

from lexicon.api.lexicon import Lexicon
from lexicon.cli import options
from lexicon.cli.jobs import WRITTEN_AS, Job, document_options
from lexicon.cli.streams import batches, sentence, write, write_json, write_lines
from lexicon.cli.terminal import cell, write_table
from lexicon.convert.presets import PRESETS
from lexicon.shapes import text_shapes

if TYPE_CHECKING:
    from lexicon.convert.candidates.offers import Offer

_MOST_OFFERS = 6
_model_options = options.together(
    click.option(
        "--preset",
        type=click.Choice(list(PRESETS)),
        default="modern",
        show_default=True,
        help="Whether the text is today's Korean, or old.",
    ),
    click.option(
        "--scorer",
        default="context",
        show_default=True,
        help="`context`, `frequency`, `llm`, `package.module:Class`, or the path of a model "
        "from `lexicon train`.",
    ),
    click.option("--glossary", metavar="FILE", help="Terms that always win: CSV, TSV or xlsx."),
    click.option(
        "--gate",
        type=float,
        help="Convert a form only if old mixed script writes it in Hanja this often: 0 to 1. "
        "Default: no limit.",
    ),
    click.option(
        "--tau",
        type=float,
        help="Convert a word only if it is this probable: 0 to 1. Default: the preset's.",
    ),
    click.option(
        "--batch-size",
        type=click.IntRange(1),
        metavar="N",
        help="Spans in one call of a plugged-in scorer. Default: 256.",
    ),
)
_SCOPE_HELP = "`words` of two or more syllables, or `all` that is Sino-Korean (第1條)"
converter_options = options.together(
    _model_options,
    click.option(
        "--scope",
        type=click.Choice(["words", "all"]),
        default="words",
        show_default=True,
        help=f"{_SCOPE_HELP}.",
    ),
)


@click.command()
@click.argument("text", nargs=-1)
@options.stream_query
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
                    write_json([text_shapes.spans(line, found)])
                    continue
                write_lines([cell(line)])
                rows = [
                    (s.start, s.end, s.form, s.sino_prior, _offers(s.candidates)) for s in found
                ]
                write_table(("start", "end", "form", "prior", "candidates"), rows, "  ")


def _offers(offers: "Sequence[Offer]") -> str:
    """The first few, each with its origin unless that is the lexicon."""
    shown, rest = offers[:_MOST_OFFERS], offers[_MOST_OFFERS:]
    names = [o.hanja if o.origin == "lexicon" else f"{o.hanja}[{o.origin}]" for o in shown]
    return " ".join(names) + (f" +{len(rest)}" if rest else "")


@click.command()
@_model_options
@click.option(
    "--scope",
    type=click.Choice(["words", "all", "homophones"]),
    default="words",
    show_default=True,
    help=f"{_SCOPE_HELP}, or only `homophones`, which a reader could mistake.",
)
@click.option("--first", is_flag=True, help="Convert only the first use of each word.")
@click.option(
    "--format",
    "layout",
    type=click.Choice(["mixed", "gloss", "ruby", "json", "doubts"]),
    default="mixed",
    help="政府는 (default), 정부(政府)는, HTML ruby, the same as --json, or a list of the "
    "doubtful words with their lines and rivals.",
)
@document_options
def convert(job: Job, layout: str, db: str, as_json: bool, **settings: Any) -> None:
    """Convert Hangul to mixed script. Standard input is one document, and so is each file.

    \b
    Example:
      lexicon convert 정부는 발전소 건설을 시작했다
      lexicon convert --glossary terms.xlsx --format gloss < article.txt
      lexicon convert --file report.docx -o mixed.docx
      lexicon convert --file manuscript/ --format doubts
    """
    from lexicon.documents.lines import by_line

    with Lexicon.open(db) as lex:
        if layout == "doubts":
            from lexicon.cli.doubtful_words import list_doubts

            list_doubts(lex, job, as_json, settings)
        elif as_json or layout == "json":
            for name, blocks in job.prose():
                lines = by_line(lex.convert_stream(blocks, look_ahead=not job.typed, **settings))
                write_json(name | text_shapes.conversion(line) for line in lines)
        elif job.is_stream:
            for piece in lex.convert_stream(job.stream(), look_ahead=not job.typed, **settings):
                write(getattr(piece, WRITTEN_AS[layout]))
        else:
            job.rewrite(lex.convert_document, lex.convert_files, format=layout, **settings)
