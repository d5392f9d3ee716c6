"""What changed between two stores."""

from collections.abc import Iterator
from typing import NamedTuple

import polars as pl

from lexicon.db.frames import candidate_frames, sino_prior
from lexicon.db.store import Store

GATE = 0.05
"""The sino prior under which a form is nearly always written in Hangul."""


class Change(NamedTuple):
    """One form's change: of a candidate, of its first candidate, or of its prior."""

    form: str
    old: str | float | None
    new: str | float | None
    uses: int
    """The larger of its counts in the two stores."""


class Changes(NamedTuple):
    """How many changes of one kind there are, and the most frequent of them."""

    total: int
    top: list[Change]


class Diff(NamedTuple):
    """Candidates count as added or lost only in forms that both stores have."""

    sources_added: list[str]
    sources_lost: list[str]
    sources_changed: list[str]
    forms_added: Changes
    forms_lost: Changes
    candidates_added: Changes
    candidates_lost: Changes
    first_changed: Changes
    gate_crossed: Changes


def _aligned(old: Store, new: Store) -> Iterator[list[pl.DataFrame]]:
    """The two tables side by side, over one range of forms at a time."""
    columns = ("form", "rank", "hanja", "count", "n_hanja", "n_hangul")
    streams = {at: candidate_frames(store, *columns) for at, store in enumerate((old, new))}
    held = [next(stream) for stream in streams.values()]
    while streams:
        behind = min(streams, key=lambda at: held[at]["form"].last() or "")
        if (more := next(streams[behind], None)) is None:
            del streams[behind]
        else:
            held[behind] = pl.concat([held[behind], more])
        edge = min((str(held[at]["form"].last() or "") for at in streams), default="\U0010ffff")
        yield [frame.filter(pl.col("form") <= edge) for frame in held]
        held = [frame.filter(pl.col("form") > edge) for frame in held]


def _changes(a: pl.DataFrame, b: pl.DataFrame) -> list[pl.DataFrame]:
    """A frame in the shape of `Change` for each kind of change in `Diff`."""
    uses, none = pl.col("count").sum().over("form"), pl.lit(None)
    first_a, first_b = (f.with_columns(sino_prior(), uses=uses).filter(rank=1) for f in (a, b))
    both = first_a.join(first_b, "form").with_columns(uses=pl.max_horizontal("uses", "uses_right"))
    key = ["form", "hanja"]
    # No gate shuts out a form that has no prior.
    before, after = pl.col("sino_prior").fill_null(1), pl.col("sino_prior_right").fill_null(1)
    crossed = (before < GATE) != (after < GATE)
    picks: list[tuple[pl.DataFrame, pl.Expr | str, pl.Expr | str, pl.Expr | str]] = [
        (first_b.join(first_a, "form", "anti"), none, "hanja", "uses"),
        (first_a.join(first_b, "form", "anti"), "hanja", none, "uses"),
        (b.join(a, key, "anti").join(both, "form", "semi"), none, "hanja", "count"),
        (a.join(b, key, "anti").join(both, "form", "semi"), "hanja", none, "count"),
        (both.filter(pl.col("hanja") != pl.col("hanja_right")), "hanja", "hanja_right", "uses"),
        (
            both.filter(crossed),
            "sino_prior",
            "sino_prior_right",
            pl.col("uses") + pl.col("n_hangul_right"),
        ),
    ]
    return [frame.select("form", old=old, new=new, uses=n) for frame, old, new, n in picks]


def diff(old: Store, new: Store, limit: int) -> Diff:
    """Both stores are read once, in step, so memory does not follow their size."""
    totals, tops = [0] * 6, [list[Change]() for _ in range(6)]
    for a, b in _aligned(old, new):
        for kind, frame in enumerate(_changes(a, b)):
            totals[kind] += len(frame)
            best = frame.sort(-pl.col("uses"), "form", "old", "new").head(limit)
            tops[kind] += map(Change._make, best.iter_rows())
            tops[kind] = sorted(tops[kind], key=lambda change: -change.uses)[:limit]
    had, has = ({s.name: s.checksum for s in store.sources()} for store in (old, new))
    return Diff(
        [name for name in has if name not in had],
        [name for name in had if name not in has],
        [name for name in has if had.get(name, has[name]) != has[name]],
        *map(Changes, totals, tops),
    )
