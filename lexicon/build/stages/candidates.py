"""Merge the accepted claims into one row for each form and candidate, and lay it out to store."""

from collections.abc import Iterable, Sequence

import numpy as np
import polars as pl

from lexicon.build.columns import sparse_column
from lexicon.build.evidence import Evidence
from lexicon.build.stages.labels import PINNED, layers
from lexicon.build.stages.ranking import columns_of, over_labels, starts_group, total
from lexicon.db.results import Label

_PAIR = ["form", "hanja"]
_VERDICTS = pl.Enum(["regular", "customary", "saisiot", "northern", "period", "user", "generated"])
_FIGURES = {
    "count": pl.sum("count"),
    "rank": pl.min("rank"),
    "inner": pl.sum("inner"),
    "weighted": pl.coalesce("weighted", "count").sum().round(3),
    "surveyed": pl.sum("surveyed"),
    "level": pl.max("level"),
    "examples": pl.max("examples"),
}
# The figures of each label that the store keeps in `evidence`, so that exports can rank anew.
_EVIDENCE = ("inner", "weighted", "surveyed", "level", "examples", "blocked")


def merged(claims: pl.DataFrame, labels: Sequence[Label]) -> pl.DataFrame:
    """The table that `ranking` describes, sorted by form and spelling."""
    # The claims stay where they are, since to sort all their columns would take most of the time.
    row = (pl.col("form") + "\0" + pl.col("hanja")).rank("dense") - 1
    claims = claims.with_columns(row=row)
    table = _pairs(claims)
    by_label = claims.select("source", "row", *_FIGURES).partition_by("source", as_dict=True)
    columns = []
    for label in labels:
        figures = _figures(by_label.get((label.name,), claims.clear()))
        columns += [
            sparse_column(column, figures["row"], len(table)).alias(f"{column.name}:{label.name}")
            for column in figures.drop("row")
        ]
    variants = _variants(claims)
    return table.with_columns(
        *columns, sparse_column(variants["variants"], variants["row"], len(table))
    )


def _pairs(claims: pl.DataFrame) -> pl.DataFrame:
    """Each row's pair, with the best verdict and all the parts of speech of its claims."""
    rows = claims["row"].to_numpy()
    length = int(rows.max()) + 1 if len(rows) else 0
    any_claim, parts_of_speech = np.zeros((2, length), np.int64)
    any_claim[rows] = np.arange(len(rows))
    np.bitwise_or.at(parts_of_speech, rows, claims["parts_of_speech"].fill_null(0).to_numpy())
    verdicts = claims["verdict"].cast(_VERDICTS).to_physical().to_numpy()
    best = verdicts[any_claim]
    np.minimum.at(best, rows, verdicts)
    verdict = pl.Series(_VERDICTS.categories, dtype=_VERDICTS).gather(best)
    pairs = claims.select(_PAIR)[any_claim]
    return pairs.with_columns(verdict=verdict, parts_of_speech=parts_of_speech)


def _figures(claims: pl.DataFrame) -> pl.DataFrame:
    """For each `row`, the figures that one label's claims give."""
    given = [name for name in _FIGURES if name == "count" or claims[name].count()]
    return claims.group_by("row").agg(_FIGURES[name].alias(name) for name in given)


def _json_lists(table: pl.DataFrame, by: Sequence[str], key: str, item: str) -> pl.DataFrame:
    """For each group, `json`: an object of a list for each key. No text may need escaping."""
    return (
        table.group_by(*by, key, maintain_order=True)
        .agg(pl.format('"{}"', item).unique(maintain_order=True).str.join(","))
        .group_by(by, maintain_order=True)
        .agg(json=pl.format('"{}":[{}]', key, item).str.join(","))
        .with_columns(json="{" + pl.col("json") + "}")
    )


def _variants(claims: pl.DataFrame) -> pl.DataFrame:
    """The sources' spellings that were folded into each row's, with the labels that have them."""
    spelling, differs = pl.col("spelling"), pl.col("spelling") != pl.col("hanja")
    spelt = (
        claims.select("row", "hanja", "spelling", "source")
        .filter(differs)
        .with_columns(spelling.str.normalize("NFC").str.replace_all(r"[^\p{L}\p{N}·]", ""))
        .filter(differs)
        .sort("row", "spelling", "source")
    )
    return _json_lists(spelt, ["row"], "spelling", "source").rename({"json": "variants"})


def with_collocations(table: pl.DataFrame, collocations: pl.DataFrame) -> pl.DataFrame:
    """Add each source's collocations, from those under their candidates."""
    ordered = collocations.sort(*_PAIR, "source", "rank", "collocation")
    lists = _json_lists(ordered, _PAIR, "source", "collocation").rename({"json": "collocations"})
    return table.join(lists, _PAIR, "left", maintain_order="left")


def hangul_counts(sources: Sequence[Evidence]) -> list[pl.DataFrame]:
    """For each corpus, how often it has each `form` in Hangul."""
    return [
        owner.total("stems").rename({"hangul": "form", "count": f"hangul:{owner.source.name}"})
        for owner in sources
        if layers(owner).get(owner.source.name) == "corpus"
    ]


def with_form_counts(
    table: pl.DataFrame,
    in_hangul: list[pl.DataFrame],
    labels: Sequence[Label],
    rejected: pl.DataFrame,
) -> pl.DataFrame:
    """Add the `hangul_counts`, and how often each corpus has the form in a blocked spelling.

    A blocked spelling still shows that the form is written in Hanja.
    """
    corpora = [label.name for label in labels if label.layer == "corpus"]
    blocked = rejected.filter(verdict="blocked")
    counts = in_hangul + [
        of_corpus.group_by("form").agg(pl.sum("count").alias(f"blocked:{name}"))
        for name in corpora
        if len(of_corpus := blocked.filter(source=name))
    ]
    if not counts:
        return table
    # Few forms are ever written in Hangul, so those are picked out once for all the joins.
    forms = pl.concat(counted["form"] for counted in counts).implode()
    found = table.select("form").with_row_index("row").filter(pl.col("form").is_in(forms))
    for counted in counts:
        found = found.join(counted, "form", "left", maintain_order="left")
    return table.with_columns(
        sparse_column(column, found["row"], len(table)) for column in found.drop("row", "form")
    )


def json_objects(table: pl.DataFrame, prefix: str) -> pl.Series:
    """The non-null cells of the `prefix` columns, keyed by label; null if there are none."""
    names = [name for name in table.columns if name.startswith(prefix)]
    cells = table.select(pl.col(name).alias(name.removeprefix(prefix)) for name in names)
    return _json_objects(cells, len(table))


def _json_objects(cells: pl.DataFrame, length: int) -> pl.Series:
    """Most rows have no cell or the same few, so each distinct row is written only once."""
    if not cells.width:
        return pl.Series(dtype=pl.String).clear(length)
    rows = cells.select(pl.any_horizontal(pl.all().is_not_null())).to_series().arg_true()
    members = [pl.lit(f'"{name}":') + pl.col(name).cast(pl.String) for name in cells.columns]
    written = (
        cells[rows]
        .lazy()
        .with_columns(rows.alias("/rows"))  # no label can have this name
        .group_by(cells.columns)
        .agg("/rows")
        .select("/rows", json="{" + pl.concat_str(members, separator=",", ignore_nulls=True) + "}")
        .explode("/rows")
        .drop_nulls()
        .collect(engine="streaming")
    )
    return sparse_column(written["json"], written["/rows"], length)


def uses(labels: Sequence[Label], columns: Sequence[str]) -> dict[str, pl.Expr]:
    """A candidate's `modern_count`, `historical_count` and `surveyed`."""
    corpora = [label for label in labels if label.layer == "corpus"]
    modern = [label for label in corpora if label.era != "historical"]
    historical = [label for label in corpora if label.era != "modern"]
    return {
        "modern_count": over_labels("count", modern, columns)
        + over_labels("inner", modern, columns),
        "historical_count": over_labels("count", historical, columns),
        "surveyed": over_labels("surveyed", labels, columns),
    }


def evidence_columns(table: pl.DataFrame) -> list[str]:
    """The table's columns that the store keeps in `evidence`."""
    prefixes = tuple(f"{figure}:" for figure in _EVIDENCE)
    return [name for name in table.columns if name.startswith(prefixes)]


def stored(table: pl.DataFrame, labels: Sequence[Label], users: Sequence[str]) -> pl.DataFrame:
    """The table that is ranked for both eras, in the rows and columns of `candidates`."""
    columns, zero = table.columns, pl.lit(0, pl.Int64)

    def largest(figure: str) -> pl.Expr:
        return pl.max_horizontal(zero, *(cell for _, cell in columns_of(figure, labels, columns)))

    def listings(chosen: Iterable[Label]) -> pl.Expr:
        present = [column.is_not_null() for _, column in columns_of("count", chosen, columns)]
        return pl.sum_horizontal(zero, *present)

    pinned = listings(label for label in labels if label.name == PINNED) > 0
    added = listings(label for label in labels if label.name in users) > 0
    evidence = table.select(
        pl.when(pl.col(name) > 0).then(name) for name in evidence_columns(table)
    )
    objects = {
        "sources": json_objects(table, "count:"),
        "ranks": json_objects(table, "rank:"),
        "hangul_counts": json_objects(table, "hangul:"),
        "evidence": _json_objects(evidence, len(table)),
    }
    first_of_form = pl.when(starts_group()).then(pl.int_range(pl.len())).forward_fill()
    rows = (
        table.lazy()
        .select(
            *("form", "rank", "hanja", "count", "share", "historical_rank", "historical_share"),
            *("n_hanja", "n_hangul", "compounds", "parts_of_speech"),
            *("spelling_of", "collocations", "variants"),
            pl.col("verdict").cast(pl.String),
            candidate_id=first_of_form + pl.col("rank") - 1,
            form_id=pl.col("group").cast(pl.Int64),
            glossed=total(labels, "gloss"),
            listed=listings(label for label in labels if label.layer == "dictionary"),
            **uses(labels, columns),
            level=largest("level"),
            examples=largest("examples"),  # a dictionary may be there twice
            user=pl.when(pinned).then(2).when(added).then(1).otherwise(zero),
        )
        .collect()
        .with_columns(**objects)
    )
    return rows[rows["candidate_id"].to_numpy().argsort(kind="stable")]  # it is nearly in order
