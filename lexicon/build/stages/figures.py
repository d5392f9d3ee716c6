"""The figures that `stats` shows, worked out once when the store is built."""

from collections.abc import Sequence
from typing import Any, SupportsFloat

import polars as pl

from lexicon.build.evidence import Evidence
from lexicon.build.origins import public_location
from lexicon.build.stages.labels import gloss_label
from lexicon.db.frames import sino_prior
from lexicon.db.results import SourceInfo
from lexicon.reading.validation import VALID_KINDS

HARD_TOKENS, HARD_BASELINE = 100, 0.9
ACCEPTED = (*VALID_KINDS, "generated", "user")


def store_figures(
    table: pl.DataFrame, rejected: pl.DataFrame
) -> tuple[dict[str, Any], pl.DataFrame]:
    """The figures of a ranked table and of the rejected claims, and its hard words."""
    forms = table.group_by("group").agg(
        pl.col("form", "n_hanja", "n_hangul").first(), width=pl.len(), top=pl.col("mined").max()
    )
    words = forms.filter(pl.col("form").str.len_chars() > 1, pl.col("n_hanja") > 0)
    ambiguous = words.filter(pl.col("width") > 1)
    baseline = pl.col("top") / pl.col("n_hanja")
    hard = ambiguous.filter(pl.col("n_hanja") >= HARD_TOKENS, baseline <= HARD_BASELINE)
    tenths = forms.select((sino_prior() * 10).floor().drop_nulls())["sino_prior"]
    tokens = words["n_hanja"].sum()

    def share(part: SupportsFloat, whole: SupportsFloat) -> float | None:
        return round(float(part) / float(whole), 4) if whole else None

    figures = {
        "forms": len(forms),
        "ambiguous_forms": (forms["width"] > 1).sum(),
        "candidates": len(table),
        "rejected_pairs": len(rejected.select("form", "hanja").unique()),
        "tokens": tokens,
        "ambiguous_share": share(ambiguous["n_hanja"].sum(), tokens),
        "ambiguous_baseline": share(ambiguous["top"].sum(), ambiguous["n_hanja"].sum()),
        "hard_forms": len(hard),
        "hard_share": share(hard["n_hanja"].sum(), tokens),
        "hard_baseline": share(hard["top"].sum(), hard["n_hanja"].sum()),
        "prior_histogram": [(tenths == tenth).sum() for tenth in range(10)],
    }
    return figures, hard.select("form", tokens="n_hanja", baseline=baseline.round(4)).sort("form")


def source_infos(
    sources: Sequence[Evidence], claims: pl.DataFrame, runs: dict[str, pl.DataFrame]
) -> list[SourceInfo]:
    """For each source, what was read, kept and left out. Pairs and runs count once each."""
    tally = claims.lazy().group_by("source", "verdict").len().collect(engine="streaming")
    infos = []
    for owner in sources:
        source, report = owner.source, owner.report
        labelled = tally.filter(pl.col("source").is_in([source.name, gloss_label(owner)]))
        by_verdict = labelled.group_by("verdict").agg(pl.sum("len")).sort("verdict")
        counts: dict[str, int] = dict(by_verdict.iter_rows())
        kept = sum(n for verdict, n in counts.items() if verdict in ACCEPTED)
        rejected = {verdict: n for verdict, n in counts.items() if verdict not in ACCEPTED}
        mined = int(tally.filter(source=source.name)["len"].sum())
        if source.name in runs and (rare := len(runs[source.name]) - mined):
            rejected["rare"] = rare
        infos.append(
            SourceInfo(
                name=source.name,
                kind=source.kind,
                location=public_location(source),
                version=source.version or report.version or owner.modified,
                checksum=owner.checksum,
                licence=str(source.licence),
                commercial=bool(source.commercial),
                read=report.read,
                kept=kept if counts else max(report.read - report.skipped.total(), 0),
                skipped=dict(sorted((+report.skipped).items())),
                rejected=rejected,
                malformed=report.malformed,
                era=source.era,
            )
        )
    return infos
