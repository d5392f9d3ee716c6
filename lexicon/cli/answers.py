"""The answers of `lookup`, laid out for a person to read."""

from collections.abc import Iterable, Iterator

from lexicon.cli.streams import write_lines
from lexicon.cli.terminal import Percent, cell, table_lines
from lexicon.db.results import Era
from lexicon.progress import first_few
from lexicon.shapes.plain import Shape

_MOST_DEFINITIONS = 2
_MOST_COLLOCATIONS = 3
_MOST_RARE = 10
_ERA_NAMES = {"modern": "today's text", "historical": "old mixed script"}
_LEGEND = (
    "Likelihood is a spelling's chance in {era}, judged from dictionaries as well as counts.\n"
    "Uses are counted in modern text (today), a frequency survey, and old mixed script (old)."
)
_PARTS_OF_SPEECH = {
    "makes_hada_verb": "~하다",
    "makes_doeda_verb": "~되다",
    "makes_adjective": "adjective stem",
    "other": "",
}


class AnswerView:
    """Shows answers. Unless `everything` is asked for, the long tails are folded away."""

    def __init__(self, era: Era, everything: bool) -> None:
        self._era, self._everything = era, everything

    def show(self, answers: Iterable[Shape]) -> None:
        """Each answer as it comes, and after them what the figures mean."""
        gap: list[str] = []
        has_figures = False
        for answer in answers:
            if next(iter(answer.values())):  # a blank line asks nothing
                write_lines([*gap, cell(_title(answer))])
                write_lines(f"  {cell(line)}" for line in self._body(answer))
                gap = [""]
                has_figures |= bool(self._shown(answer) or answer.get("entries"))
        if has_figures:
            write_lines(["", _LEGEND.format(era=_ERA_NAMES[self._era])])

    def _shown(self, answer: Shape) -> list[Shape]:
        return [c for c in answer.get("candidates", ()) if self._everything or not c["rare"]]

    def _body(self, answer: Shape) -> Iterator[str]:
        yield from self._definitions(answer.get("native_senses", ()))
        candidates = answer.get("candidates", ())
        shown = self._shown(answer)
        rare = [] if self._everything else [c["hanja"] for c in candidates if c["rare"]]
        yield from self._table(shown or answer.get("entries", ()))
        if rare:
            yield f"Rare: {first_few(rare, _MOST_RARE, ' ')} (--all shows them)"
        if answer.get("more"):
            yield "There are more (--limit shows them)"
        if shown and answer["sino_prior"] is not None:
            yield (
                "Mixed-script text has it in Hanja {n_hanja:,} and in Hangul {n_hangul:,} times "
                "(sino prior {sino_prior:.2f})."
            ).format(**answer)
        known = candidates or answer.get("entries") or answer.get("native_senses")
        if self._everything or not known:
            for pair in answer.get("rejected", ()):
                yield "rejected: {hanja} {form} from {source}, {reason}".format(**pair)

    def _table(self, candidates: list[Shape]) -> Iterator[str]:
        """A row for each candidate, with its definitions beneath it."""
        if not candidates:
            return
        rows = list(map(self._row, candidates))
        titles = [title for title in rows[0] if any(row[title] for row in rows)]
        header, *lines = table_lines(titles, ([row[title] for title in titles] for row in rows))
        yield header
        for line, candidate in zip(lines, candidates):
            yield line
            yield from (f"  {text}" for text in self._definitions(candidate["senses"]))

    def _row(self, candidate: Shape) -> Shape:
        most = None if self._everything else _MOST_COLLOCATIONS
        hun = candidate["hun"]  # a character that has none gives its bare syllable
        row = {
            "form": candidate.get("form", ""),
            "hanja": candidate["hanja"],
            "likelihood": Percent(candidate["share"]),
            "uses today": candidate["modern_count"],
            "survey": candidate["surveyed"],
            "old": candidate["historical_count"],
            "훈음": ", ".join(hun) if any(len(name) > 1 for name in hun) else "",
            "word": ", ".join(_labels(candidate)),
            "as in": ", ".join(candidate["collocations"][:most]),
        }
        if self._everything:
            row |= {"variants": " ".join(candidate["variants"]), "sources": candidate["sources"]}
        return row

    def _definitions(self, senses: Iterable[Shape]) -> list[str]:
        texts = dict.fromkeys(_definition(sense) for sense in senses if sense["definition"])
        return list(texts)[: None if self._everything else _MOST_DEFINITIONS]


def _definition(sense: Shape) -> str:
    field = f"[{sense['field']}] " if sense["field"] else ""
    return f"{field}{sense['definition']}"


def _labels(candidate: Shape) -> list[str]:
    """What kind of word and of spelling it is: noun, ~하다, 중급, northern."""
    labels = [
        _PARTS_OF_SPEECH.get(name, name.replace("_", " ")) for name in candidate["parts_of_speech"]
    ]
    labels.append(candidate["level"])
    if candidate["verdict"] in ("northern", "period"):
        labels.append(f"{candidate['verdict']} spelling")
    if candidate["spelling_of"]:
        labels.append(f"same as {candidate['spelling_of']}")
    return list(filter(None, labels))


def _title(answer: Shape) -> str:
    if "meaning" in answer:
        return f"{answer['meaning']}{'' if answer['entries'] else '  is in no meaning'}"
    if "pattern" in answer:
        return f"{answer['pattern']}{'' if answer['entries'] else '  fits no word'}"
    if "hanja" in answer:
        return f"{answer['hanja']}  {', '.join(answer['readings']) or 'has no known reading'}"
    form, native = answer["form"], answer["native_senses"]
    if native:
        kinds = dict.fromkeys(sense[key] for key in ("pos", "level") for sense in native)
        labels = ", ".join(filter(None, kinds))
        kind = f"a native word or a loanword{f' ({labels})' if labels else ''}"
        if not all(candidate["rare"] for candidate in answer["candidates"]):
            return f"{form}  is {kind}, and also Sino-Korean:"
        return f"{form}  has no Hanja: it is {kind}."
    if answer["candidates"]:
        return str(form)
    advice = f" Did you mean {answer['suggestion']}?" if answer["suggestion"] else ""
    return f"{form}  is not in the lexicon.{advice}"
