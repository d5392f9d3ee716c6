"""The columns of `candidates` that each era is ranked by, as SQL."""

from typing import NamedTuple

from lexicon.errors import LexiconError

STORED_COMPLETIONS = 50
"""The number of forms that the table `completions` has for a prefix and an era."""


class EraColumns(NamedTuple):
    """Where an era's figures are."""

    rank: str
    share: str
    uses: str


ERA_COLUMNS = {
    "modern": EraColumns("rank", "share", "modern_count + surveyed"),
    "historical": EraColumns("historical_rank", "historical_share", "historical_count"),
}


def check_era(era: str) -> None:
    """Refuse a name that is no era's."""
    if era not in ERA_COLUMNS:
        raise LexiconError(f"Unknown era `{era}`. Choose from: {', '.join(ERA_COLUMNS)}.")


def era_columns(era: str) -> EraColumns:
    """The columns of an era that a caller has named."""
    check_era(era)
    return ERA_COLUMNS[era]


def use_order(era: str) -> list[str]:
    """What makes a candidate the more used: its uses, then its level, then any era's uses."""
    return [era_columns(era).uses, "level", "count"]
