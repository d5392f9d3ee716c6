"""Take the pairs out of a word list's cells, without their notes, numbers and dictionary marks."""

import re
from functools import cache
from itertools import product

from lexicon.paths import DATA
from lexicon.script.hangul import ANY_HANGUL, HANGUL, word_initial
from lexicon.script.hanja import ANY_HANJA, HANJA, INVISIBLE, SELECTORS
from lexicon.script.parts_of_speech import ENDINGS
from lexicon.sources.jamo import composed

Term = tuple[str, str]
"""A form and its spelling."""

PLAIN_FORM = re.compile(f"[{HANGUL}]{{1,100}}+(?: [{HANGUL}]{{1,100}}+){{0,20}}")
PLAIN_SPELLING = re.compile(f"[{HANJA}]{{1,100}}")
LONGEST_CELL = 1000
_MOST_TERMS = 100

# Invisible characters, and what dictionaries mark an irregular or long sound with: 困難▽, 공ː사.
_MARKS = re.compile(f"(?![{SELECTORS}])[{INVISIBLE}▽▼▲△*†^←ː\"“”‘’'`]")
_NUMBERING = re.compile(r"^(?:#?\d{1,6}[.):](?!\d)|#\d{1,6}\s|\(\d{1,6}\)|[①-⑳•○●■□▶]|[-·]\s)\s*")
_NOTE = re.compile(r"\s*[(（\[〔【]([^()（）\[\]〔〕【】]*)[)）\]〕】]")
_HOMOGRAPH = re.compile(r"(?<=\D)\s?(?:0\d{1,2}|[⁰¹²³⁴-⁹₀-₉①-⑳]+)$")
_LAST_DIGITS = re.compile(r"(?<=\D)\s?\d{1,2}$")
_ALTERNATIVE = re.compile(r"[/／,，、;；|>\n]| 또는 ")
_DOTS = "·ㆍ・‧"
_GAP = re.compile(rf"[\s{_DOTS}:：=※]+")
_DASHES = re.compile(r"[-‐–—―─－~∼～]+")
_NOT_LETTER = re.compile(rf"[^\w{HANJA}]|[_{_DOTS}]")
_ALLOWED = re.compile(rf"[\w {HANJA}{SELECTORS}{_DOTS}]")

# A pair that shares one cell or line: `1. 공사: 公社`, `공사(公社) 공기업`, `公社 공사`.
_BREAKS = r"(（\[〔【)）\]〕】:：=→⇒,，、;|"
_BETWEEN = rf"(?:[\s{_BREAKS}]|->|=>|[-–—/](?=\s))"
_HANJA_WORD = rf"[^\s{_BREAKS}{HANJA}]*+[{HANJA}][^\s{_BREAKS}]*+"
_HANJA_WORDS = rf"(?P<hanja>{_HANJA_WORD}(?:(?: ?[,/] ?| ){_HANJA_WORD})*+)"
_HANGUL_FIRST = re.compile(
    rf"(?P<hangul>[^{HANJA}]+?)(?:{_BETWEEN}++|[-/]){_HANJA_WORDS}{_BETWEEN}*+(?P<rest>.*)", re.S
)
_HANJA_FIRST = re.compile(
    rf"{_HANJA_WORDS}{_BETWEEN}++(?P<hangul>[^\t{_BREAKS}{HANJA}]+){_BETWEEN}*+(?P<rest>.*)", re.S
)


class UnclearCellError(ValueError):
    """The cells are meant as a pair, but which one cannot be told."""


def terms_in(hangul: str, hanja: str) -> list[Term]:
    """Every pair in a Hangul cell and a Hanja cell. None, if the cells are not of those kinds."""
    if PLAIN_FORM.fullmatch(hangul) and PLAIN_SPELLING.fullmatch(hanja):
        return [_without_verb_ending(hangul, hanja)]
    if len(hangul) > LONGEST_CELL or len(hanja) > LONGEST_CELL or not ANY_HANJA.search(hanja):
        return []
    forms, written = forms_in(hangul), _written_spellings(hanja)
    if not forms:
        return []
    if len(forms) * len(written) > _MOST_TERMS:
        raise UnclearCellError(f"the row would give over {_MOST_TERMS} pairs")
    cells = list(product(forms, written))
    if len(forms) == len(written) > 1 and not all(_reads_as(*cell) for cell in cells):
        cells = list(zip(forms, written))  # 공사/발전 beside 公社/發電
    return list(dict.fromkeys(term for cell in cells for term in _fitted(*cell)))


def forms_in(cell: str) -> list[str]:
    """The forms in a Hangul cell: `공사01`, `1. 공사`, `공사(공기업)`, `역사/력사`."""
    text = _NOTE.sub("", _tidied(cell))
    if ANY_HANJA.search(text):
        return []
    parts = (_DASHES.sub("", part).strip(" .:") for part in _ALTERNATIVE.split(text))
    return [" ".join(_HOMOGRAPH.sub("", p).split()) for p in parts if ANY_HANGUL.search(p)]


def note_in(hanja: str) -> str:
    """What a Hanja cell says in brackets: 공기업 in `公社(공기업)`."""
    notes = (note.strip() for note in _NOTE.findall(hanja))
    return "; ".join(note for note in notes if not ANY_HANJA.search(note) and not note.isdigit())


def _tidied(cell: str) -> str:
    return _NUMBERING.sub("", _MARKS.sub("", composed(cell)).strip())


def _written_spellings(cell: str) -> list[str]:
    text = _tidied(cell)
    outside = _NOTE.sub("", text)
    if not ANY_HANJA.search(outside):  # 공사(公社), Beijing[北京]
        outside = "/".join(_NOTE.findall(text))
    parts = (part.strip().strip(".") for part in _ALTERNATIVE.split(outside))
    return [_HOMOGRAPH.sub("", part) for part in parts if ANY_HANJA.search(part)]


def _size(text: str) -> int:
    return len(_NOT_LETTER.sub("", text))


def _fitted(form: str, written: str) -> list[Term]:
    """The form's length says what a space or a dot means: 韓·美 is one word, 記念·紀念 two."""
    words = [word for word in _GAP.split(written) if word]
    spelt = [word for word in words if ANY_HANJA.search(word)]
    whole = _term(form, written)
    if len(words) == 1 or _is_even(whole):
        return [_checked(whole)]
    terms = [_term(form, word) for word in spelt]  # the words without Hanja are a note
    if all(map(_is_even, terms)):
        return [_checked(term) for term in terms]
    ends_alike = _reads_as(form[-len(words[-1]) :], words[-1], share=1) and not _is_even(terms[-1])
    if ends_alike or len(words) == len(_GAP.split(form)):  # 베이징대학교, 北京 大學校
        return [_checked(whole)]
    raise UnclearCellError(f"cannot tell which part of `{written}` spells {form}")


def _is_even(term: Term) -> bool:
    return _size(term[0]) == _size(term[1])


def _term(form: str, written: str) -> Term:
    form_number, own_number = _LAST_DIGITS.search(form), _LAST_DIGITS.search(written)
    if own_number and not form_number:
        written = written[: own_number.start()]
    elif form_number and not own_number and _size(form) > _size(written):
        form = form[: form_number.start()]  # 공사1 is a homograph, but 제1 is 第一
    return _without_verb_ending(form, " ".join(_dashes_filled(form, written).split()))


def _dashes_filled(form: str, written: str) -> str:
    """A dash stands for the syllables that have no Hanja: 공부하다 工夫─, 사랑방 ─房."""
    letters = _NOT_LETTER.sub("", form)
    missing = len(letters) - _size(written)
    runs = _DASHES.findall(written)
    if missing <= 0 or not runs:
        return _DASHES.sub("", written)
    if len(runs) > 1 and sum(map(len, runs)) != missing:
        raise UnclearCellError(f"cannot tell which syllables the dashes in `{written}` stand for")
    spelling, *pieces = _DASHES.split(written)
    for run, piece in zip(runs, pieces):
        start = _size(spelling)
        spelling += letters[start : start + (missing if len(runs) == 1 else len(run))] + piece
    return spelling


def _without_verb_ending(form: str, spelling: str) -> Term:
    """工夫 beside 공부하다 spells the stem."""
    stem, ending = form[: len(spelling)], form[len(spelling) :]
    return (stem, spelling) if ending in ENDINGS else (form, spelling)


def completed(form: str, spelling: str) -> str:
    """The spelling with the syllables that it leaves out, lest they be lost: 야자나무 椰子나무."""
    size = _size(spelling)
    if size >= _size(form):
        return spelling
    places = [at for at, letter in enumerate(form) if not _NOT_LETTER.match(letter)]
    for first in range(len(places) - size + 1):
        start, end = places[first], places[first + size - 1] + 1
        if _share_read(form[start:end], spelling) == 1:
            return form[:start] + spelling + form[end:]
    return spelling


def _checked(term: Term) -> Term:
    """Nothing may reach the converted text that is no part of the word."""
    form, spelling = term
    for character in spelling:
        if character not in form and (ANY_HANGUL.match(character) or not _ALLOWED.match(character)):
            raise UnclearCellError(f"`{character}` in `{spelling}` is no part of {form}")
    for character in re.sub(r"(?<=\d)\.(?=\d)", "", form):  # 6.25 전쟁
        if character not in spelling and not _ALLOWED.match(character):
            raise UnclearCellError(f"`{character}` in `{form}` is no part of {spelling}")
    return term


def split_cell(text: str) -> tuple[str, str, str] | None:
    """The Hangul, the Hanja and the rest of a cell or line that holds both."""
    if len(text) > LONGEST_CELL:
        return None
    text = re.sub(r"^\d+\s+", "", _tidied(text))
    match = _HANJA_FIRST.fullmatch(text) or _HANGUL_FIRST.fullmatch(text)
    if not match or not forms_in(match["hangul"]):
        return None
    hangul, hanja, rest = match["hangul"].strip(), match["hanja"], match["rest"]
    words = hangul.split()
    hangul_first = match.re is _HANGUL_FIRST
    # Other columns may be parted by spaces too: `경제 공사 公社`, `公社 공사 공기업`.
    for count in range(len(words), 0, -1):
        nearest = " ".join(words[-count:] if hangul_first else words[:count])
        if reads_alike(nearest, hanja) or (count == len(words) and _are_even(nearest, hanja)):
            after = [] if hangul_first else words[count:]
            return nearest, hanja, " ".join([*after, rest]).strip(" -–—")
    return (hangul, hanja, rest) if len(words) == 1 and not rest else None


def _clear_terms(hangul: str, hanja: str) -> list[Term]:
    try:
        return terms_in(hangul, hanja)
    except UnclearCellError:
        return []


def _are_even(hangul: str, hanja: str) -> bool:
    return any(map(_is_even, _clear_terms(hangul, hanja)))


def reads_alike(hangul: str, hanja: str, share: float = 0.5) -> bool:
    """Whether the cells hold a spelling that reads as its form."""
    return any(_reads_as(*term, share) for term in _clear_terms(hangul, hanja))


def likeness(hangul: str, hanja: str) -> float:
    """How much two cells look like a pair: of the right scripts, of one length, and read alike."""
    terms = _clear_terms(hangul, hanja)
    if not terms:
        return 0
    return 0.1 + _is_even(terms[0]) + _share_read(*terms[0])


def _reads_as(form: str, spelling: str, share: float = 0.5) -> bool:
    """Whether they are of one length, and this share of the syllables are listed readings."""
    return _is_even((form, spelling)) and _share_read(form, spelling) >= share


def _share_read(form: str, spelling: str) -> float:
    characters = _characters_by_syllable()
    steps = list(zip(_NOT_LETTER.sub("", form), _NOT_LETTER.sub("", spelling)))
    read = [
        syllable == character or character in characters.get(word_initial(syllable), "")
        for syllable, character in steps
    ]
    return sum(read) / len(read) if read else 0


@cache
def _characters_by_syllable() -> dict[str, str]:
    lines = (DATA / "syllables.tsv").read_text("utf-8").splitlines()
    return {line[0]: line[2:] for line in lines if not line.startswith("#")}
