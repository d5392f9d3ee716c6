"""export table, tensors, records, libhangul and synonyms."""

from typing import TYPE_CHECKING, Any

import click

from lexicon.api.lexicon import Lexicon
from lexicon.cli import options
from lexicon.cli.recording import records
from lexicon.cli.streams import note

if TYPE_CHECKING:
    from lexicon.export.provenance import Export

_filtered = options.together(
    options.output,
    click.option("--ambiguous", is_flag=True, help="Only forms left with two or more candidates."),
    click.option(
        "--min-count",
        type=int,
        default=0,
        metavar="N",
        help="Only candidates used N times or more.",
    ),
    click.option("--top", type=int, metavar="K", help="Only each form's first K candidates."),
    click.option(
        "--source",
        "sources",
        multiple=True,
        metavar="NAME",
        help="Only this source. May be repeated.",
    ),
    click.option("--commercial", is_flag=True, help="Only sources that allow commercial use."),
    options.era,
    options.db,
)


def _report(done: "Export") -> None:
    note(f"Wrote {done.rows:,} rows to {done.path}.")


@click.group()
def export() -> None:
    """Write the lexicon, or training records, for another program.

    \b
    Example:
      lexicon export table -o candidates.parquet
    """


@export.command()
@click.option("--nested", is_flag=True, help="A row for each form, with a list of candidates.")
@_filtered
def table(output: str, db: str, **settings: Any) -> None:
    """A row for each form and candidate: .parquet, .arrow, .jsonl, .tsv or .csv.

    \b
    Example:
      lexicon export table -o ambiguous.csv --ambiguous --min-count 5
    """
    with Lexicon.open(db) as lex:
        _report(lex.export_table(output, **settings))


@export.command()
@click.option("--tokenizer", metavar="NAME", help="Add token ids from this model's tokenizer.")
@_filtered
def tensors(output: str, db: str, **settings: Any) -> None:
    """The candidate table as safetensors.

    \b
    Example:
      lexicon export tensors -o lexicon.safetensors --tokenizer FacebookAI/xlm-roberta-base
    """
    with Lexicon.open(db) as lex:
        _report(done := lex.export_tensors(output, **settings))
    if "unknown_rate" in done.details:
        note(f"The tokenizer does not know {done.details['unknown_rate']:.2%} of the characters.")


@export.command()
@_filtered
def libhangul(output: str, db: str, **settings: Any) -> None:
    """A ranked hanja.txt for input methods.

    \b
    Example:
      lexicon export libhangul -o hanja.txt
    """
    with Lexicon.open(db) as lex:
        _report(lex.export_libhangul(output, **settings))


@export.command()
@_filtered
def synonyms(output: str, db: str, **settings: Any) -> None:
    """A Solr or OpenSearch file, so that a Hangul query finds mixed-script documents.

    \b
    Example:
      lexicon export synonyms -o synonyms.txt --top 3
    """
    with Lexicon.open(db) as lex:
        _report(lex.export_synonyms(output, **settings))


export.add_command(records)
