"""Translate the reading model's feature names in a format 1 store into today's."""

import re
from functools import cache

from lexicon.script.hangul import HANGUL
from lexicon.script.hanja import HANJA

_PARTS = {
    "CHAR": f"([{HANJA}$])",
    "BASE": f"([{HANJA}][{HANGUL}])",
    "FLAG": "(True|False)",
    "KIND": r"(-?\d)",
    "N": r"(\d)",
}

# Each short name, and the names that it stands for.
_NAMES = {
    "BASE": ("{} anywhere", "{} starts word"),
    "BASE<(.)": ("{} after {}",),
    "BASE>(.)": ("{} before {}",),
    "BASE@NN": ("{} place {},{}",),
    "BASEsKINDNN": ("{} segment {} place {},{}",),
    r"BASE\$(.)": ("{} last {}",),
    r"BASEn(-|\d+)NN": ("{} name {} place {},{}",),
    "BASE2(.?)": ("{} third {}",),
    "BASEbFLAG": ("{} dental follows {}",),
    "#N": ("rank {}",),
    "vKINDN": ("segment agrees {} size {}",),
    "rN": ("next pair agrees {}",),
    "lN": ("previous pair agrees {}",),
    "CHAR<(.)": ("{} starts after {}",),
    "CHAR>(.)": ("{} starts before {}",),
    "CHAR>(.)FLAG": ("{} starts before {} second {}",),
    r"CHARcN\|N": ("{} starts between {},{}",),
    "CHARcN~NFLAG": ("{} starts inside {},{} voted base {}",),
    "CHARrN": ("{} starts with rest {}",),
    "CHARdFLAGFLAG": ("{} starts by numerals {},{}",),
    "CHAR!NN": ("{} ends word place {},{}",),
    r"CHAR\?NN": ("{} second in word place {},{}",),
    r"\?": ("last character",),
    "@NN": ("place {},{}",),
    "@NNFLAGFLAG": ("place {},{} known halves {},{}",),
    r"pN\|NKINDKIND": ("between {},{} segments {},{}",),
    "pN~NFLAGKIND": ("inside {},{} voted base {} segment {}",),
    r"cN\|NNN": ("between {},{} place {},{}",),
    "cN~NFLAGNN": ("inside {},{} voted base {} place {},{}",),
    "w(.)(.)NN": ("known pairs {},{} place {},{}",),
    r"n(-|\d+)NN": ("name {} place {},{}",),
    "j(.)(.)": ("final {} then {}",),
}


@cache
def _patterns() -> list[tuple[re.Pattern[str], tuple[str, ...]]]:
    part = re.compile("|".join(_PARTS))
    return [
        (re.compile(part.sub(lambda found: _PARTS[found[0]], short)), names)
        for short, names in _NAMES.items()
    ]


def spelt_out(weights: dict[str, float]) -> dict[str, float]:
    """The weights under today's names, which they may have already."""
    if all(" " in name for name in weights):
        return weights
    renamed: dict[str, float] = {}
    for short, weight in weights.items():
        for pattern, names in _patterns():
            if found := pattern.fullmatch(short):
                renamed |= {name.format(*found.groups()): weight for name in names}
                break
    return renamed
