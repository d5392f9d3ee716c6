"""Standard input, output and error."""

import codecs
import io
import re
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import chain
from pathlib import Path
from typing import Any

import click

from lexicon.errors import SourceError
from lexicon.progress import Progress

_BLOCK = 1 << 17
_USUAL = "UTF-8, UTF-16 or CP949"
ENCODING = "lexicon.encoding"
"""The key under which `--encoding` is kept in the click context."""


def chosen_encoding() -> str | None:
    """What `--encoding` says, if it was given."""
    context = click.get_current_context(silent=True)
    return context.meta.get(ENCODING) if context else None


def blocks() -> Iterator[str]:
    """Standard input as it arrives. What has been answered is flushed before any wait."""
    from lexicon.encoding import encoding_of

    read: Callable[[int], bytes] = sys.stdin.buffer.read1  # type: ignore[union-attr]
    block = read(_BLOCK)
    encoding = chosen_encoding() or encoding_of(block)
    decode = codecs.getincrementaldecoder("utf-8-sig" if encoding == "utf-8" else encoding)().decode
    try:
        while block:
            yield decode(block)
            sys.stdout.buffer.flush()
            block = read(_BLOCK)
        decode(b"", True)
    except UnicodeError as error:
        raise SourceError(
            f"Standard input is cut off, or is not text in {chosen_encoding() or _USUAL}. "
            "Name its encoding with --encoding, or give a document with --file."
        ) from error


def batches(arguments: Sequence[str]) -> Iterator[Sequence[str]]:
    """The arguments, or else the lines of standard input, as many at a time as have arrived."""
    if arguments:
        yield arguments
        return
    held: list[str] = []
    for block in blocks():
        whole, newline, rest = block.rpartition("\n")
        if newline:
            yield [line.removesuffix("\r") for line in "".join([*held, whole]).split("\n")]
            held = []
        held.append(rest)
    if last := "".join(held):
        yield [last.removesuffix("\r")]


def item_batches(arguments: Sequence[str]) -> Iterator[list[str]]:
    """`batches` of words or pairs, which a lone carriage return also parts, as on an old Mac."""
    for batch in batches(arguments):
        yield [item for line in batch for item in line.split("\r")]


def items(arguments: Sequence[str]) -> Iterator[str]:
    """`item_batches`, one item at a time."""
    return chain.from_iterable(item_batches(arguments))


def sentence(words: Sequence[str]) -> list[str]:
    """Arguments that are running text make one line, so that it needs no quotes."""
    if len(words) == 1 and re.fullmatch(r".{1,60}\.\w+", words[0]) and Path(words[0]).is_file():
        command = click.get_current_context().command
        way = "--file" if any("--file" in option.opts for option in command.params) else "<"
        raise click.UsageError(f"Arguments are text. To read that file, write: {way} {words[0]}")
    return [" ".join(words)] if words else []


def document(words: Sequence[str]) -> Iterable[str]:
    """The arguments as one line, or else standard input as it arrives."""
    return [line + "\n" for line in sentence(words)] or blocks()


def tolerate_any_text() -> None:
    """Let help and messages, which hold Korean, pass through a pipe in a Western code page."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            try:
                "한漢→".encode(stream.encoding)
            except UnicodeError:
                stream.reconfigure(encoding="utf-8", errors=stream.errors)


def write(text: str) -> None:
    """Results are UTF-8 whatever the locale, with their line ends as they are."""
    sys.stdout.buffer.write(text.encode("utf-8", "replace"))


def write_lines(texts: Iterable[str]) -> None:
    """Each text with a line end."""
    for text in texts:
        write(text + "\n")


def write_json(shapes: Iterable[Any]) -> None:
    """An object a line."""
    import msgspec

    for shape in shapes:
        try:
            sys.stdout.buffer.write(msgspec.json.encode(shape) + b"\n")
        except UnicodeEncodeError as error:
            raise SourceError("An argument is not valid UTF-8.") from error


def note(text: str) -> None:
    """A message that is no result."""
    sys.stdout.buffer.flush()
    click.echo(text, err=True)


@contextmanager
def progress() -> Iterator[Progress]:
    """A bar on a terminal, and elsewhere a line for each stage."""
    told: set[str] = set()

    def tell(stage: str, share: float | None) -> None:
        if stage not in told:
            told.add(stage)
            print(stage, file=sys.stderr, flush=True)  # a bar puts its own stream there

    if not sys.stderr.isatty():
        yield tell
        return
    from rich import progress as bars
    from rich.console import Console

    text = bars.TextColumn("{task.description}", markup=False)
    columns = text, bars.BarColumn(), bars.TimeElapsedColumn()
    with bars.Progress(*columns, console=Console(stderr=True), transient=True) as bar:
        task = bar.add_task("")

        def show(stage: str, share: float | None) -> None:
            if stage.startswith("Note:"):
                tell(stage, share)
            bar.update(task, description=stage, total=1, completed=share or 0)

        yield show
