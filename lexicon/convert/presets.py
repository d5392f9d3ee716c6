"""The two settings that conversion is tuned for."""

from typing import NamedTuple


class Preset(NamedTuple):
    """The least sino prior and the least probability with which a span is converted."""

    gate: float
    tau: float
    historical: bool


PRESETS = {"modern": Preset(0.05, 0.33, False), "historical": Preset(0.05, 0.36, True)}
