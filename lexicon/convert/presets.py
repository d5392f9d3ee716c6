"""The two eras that conversion is tuned for."""

from typing import NamedTuple


class Preset(NamedTuple):
    """The least sino prior and the least probability with which a word is converted."""

    gate: float
    tau: float
    historical: bool


PRESETS = {"modern": Preset(0.0, 0.33, False), "historical": Preset(0.0, 0.33, True)}
SCOPES = ("words", "all")
