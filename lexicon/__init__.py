"""Build, query and export the dictionary behind a Hangul → mixed-script converter."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from lexicon.api import Lexicon

if TYPE_CHECKING:
    pass

__all__ = ["Lexicon"]
