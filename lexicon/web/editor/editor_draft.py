"""A draft, which is all of an editor's work, as the page sends it."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from lexicon.errors import LexiconError
from lexicon.sources.dictionaries.lists import Glossary, read_glossary, read_readings

LONGEST_TEXT = 100_000
"""Characters. A browser draws a word for each few of them, and all are sent at each change."""

Direction = Literal["convert", "read"]
Preset = Literal["modern", "historical"]
Scope = Literal["words", "all", "homophones"]
Spelling = Annotated[str, Meta(min_length=1, max_length=1000)]


class Correction(Struct, frozen=True):
    """The spelling that the editor chose for one place. The form itself means: leave it."""

    start: Annotated[int, Meta(ge=0)]
    form: Spelling
    spelling: Spelling

    @property
    def end(self) -> int:
        """Exclusive, in code points."""
        return self.start + len(self.form)


class EditorDraft(Struct, frozen=True):
    """A text, the options of `convert` or `read`, and the corrections made to their result."""

    text: str
    direction: Direction = "convert"
    preset: Preset = "modern"
    scope: Scope = "words"
    format: Literal["plain", "gloss", "ruby", "json"] = "plain"
    first: bool = False
    northern: bool = False
    glossary: dict[str, str] = {}
    """From what the text has to what it is to become, in either direction."""
    corrections: tuple[Correction, ...] = ()

    def __post_init__(self) -> None:
        check_length(self.text, "The text")
        done = 0
        for correction in sorted(self.corrections, key=lambda correction: correction.start):
            if correction.start < done or not self.text.startswith(
                correction.form, correction.start
            ):
                raise ValueError(f"the correction at {correction.start} does not fit the text")
            done = correction.end


class File(Struct, frozen=True):
    """A file on its way in or out. In JSON its content is base64."""

    name: str
    content: bytes


def check_length(text: str, name: str) -> None:
    """Refuse a text that the editor would be slow with."""
    if len(text) > LONGEST_TEXT:
        raise LexiconError(
            f"{name} has {len(text):,} characters, and the page takes {LONGEST_TEXT:,}. "
            "Work on it in parts, or use `lexicon convert --file` or `lexicon read --file`."
        )


def checked_terms(direction: Direction, glossary: Glossary) -> dict[str, str]:
    """A glossary as the command of this direction takes it."""
    return read_glossary(glossary) if direction == "convert" else read_readings(glossary)
