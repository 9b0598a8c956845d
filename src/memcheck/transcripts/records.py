"""JSON objects from a stream of any size, in bounded memory."""

import codecs
import io
import itertools
import json
import re
from collections.abc import Callable, Iterable, Iterator
from typing import IO

from memcheck.text.decode import decode
from memcheck.transcripts.speech import RawRecord

# Only tool output and images make a record this long.
RECORD_LIMIT = 8 * 2**20
ZSTD_MAGIC = b"\x28\xb5\x2f\xfd"
LIST_KEYS = ("messages", "conversation")

_OBJECT_START = re.compile(r'\{\s*"')
_LIST_IN_OBJECT = re.compile(rf'(?<!\\)"(?:{"|".join(LIST_KEYS)})"\s*:\s*\[')
_TRAILING_COMMA = re.compile(r",(?=[]}, ]*$)")
_UNDECODED = re.compile("[\udc80-\udcff]")


def records_in(stream: IO[bytes], on_skipped: Callable[[], None]) -> Iterator[RawRecord]:
    """Yield the records of JSON Lines or of one JSON document, skipping unreadable ones."""
    pieces = _pieces(stream)
    first = next((piece for piece in pieces if piece.strip()), "")
    pieces = itertools.chain([first], pieces)
    values = _in_document(pieces) if _opens_document(first) else _in_lines(pieces, on_skipped)
    for value in values:
        yield from _unwrapped(value)


def parsed(text: str | bytes) -> object:
    try:
        return json.loads(text, strict=False)
    except (ValueError, RecursionError):
        return None


def _opens_document(first_line: str) -> bool:
    line = first_line.strip()
    wraps_list = bool(_LIST_IN_OBJECT.search(line, 0, 2**16)) and parsed(line) is None
    return line.startswith("[") or line == "{" or wraps_list


def _unwrapped(value: object) -> Iterator[RawRecord]:
    if not isinstance(value, dict):
        return
    lists = [value[key] for key in LIST_KEYS if isinstance(value.get(key), list)]
    if lists and "role" not in value and "type" not in value:
        yield from (item for item in lists[0] if isinstance(item, dict))
    else:
        yield value


def _pieces(stream: IO[bytes]) -> Iterator[str]:
    """Yield decoded lines. One over the limit comes in several pieces."""
    buffered = io.BufferedReader(stream)  # type: ignore[type-var]
    if buffered.peek(4).startswith(ZSTD_MAGIC):
        import zstandard

        unpacked = zstandard.ZstdDecompressor().stream_reader(buffered, read_across_frames=True)
        try:
            yield from _pieces(unpacked)
        except zstandard.ZstdError as error:
            raise OSError(str(error)) from error
        return
    wide = buffered.peek(2)[:2] in (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
    encoding, errors = ("utf-16", "replace") if wide else ("utf-8-sig", "surrogateescape")
    with io.TextIOWrapper(buffered, encoding, errors) as text:
        while piece := text.readline(RECORD_LIMIT):
            if not piece.isascii() and _UNDECODED.search(piece):
                piece = decode(piece.encode("utf-8", "surrogateescape")).text
            yield piece


def _in_lines(pieces: Iterable[str], on_skipped: Callable[[], None]) -> Iterator[object]:
    """Yield each line's value. An unended last line is still being written, and is no loss."""
    continued = False
    for piece in pieces:
        ended = piece.endswith("\n")
        cut = len(piece) >= RECORD_LIMIT and not ended
        if not continued and piece.strip():
            value = None if cut else parsed(piece) or parsed(_TRAILING_COMMA.sub("", piece))
            if value is None and (cut or ended):
                on_skipped()
            yield value
        continued = cut


def _in_document(pieces: Iterator[str]) -> Iterator[object]:
    """Yield each outermost object that parses, so a huge or torn wrapper gives what it holds."""
    decoder = json.JSONDecoder(strict=False)
    text, place, ended = "", 0, False
    while True:
        if not ended and len(text) - place < RECORD_LIMIT:
            text, ended = _topped_up(text[place:], pieces)
            place = 0
        start = _OBJECT_START.search(text, place)
        if not start:
            if ended:
                return
            place = len(text) - 1
        elif not ended and len(text) - start.start() < RECORD_LIMIT:
            place = start.start()
        else:
            try:
                value, place = decoder.raw_decode(text, start.start())
            except (ValueError, RecursionError):
                place = start.end()
            else:
                yield value


def _topped_up(text: str, pieces: Iterator[str]) -> tuple[str, bool]:
    parts, size = [text], len(text)
    for piece in pieces:
        parts.append(piece)
        size += len(piece)
        if size >= RECORD_LIMIT * 3 // 2:
            return "".join(parts), False
    return "".join(parts), True
