"""Opens text as lines of cells, which are read block by block on several cores."""

from __future__ import annotations

import io
import locale
import re
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from functools import partial
from itertools import islice
from pathlib import Path
from typing import TextIO

from slr_desktop.data.reading.grid import FEWEST_HEAD_LINES, HEAD_LINES, Block, Body, Grid, Line
from slr_desktop.data.reading.text.arrow_blocks import Stretch, parse_block
from slr_desktop.data.reading.text.dialect import Dialect, find_dialect
from slr_desktop.data.reading.text.quotes import with_quotes_closed
from slr_desktop.data.table.import_options import ImportOptions
from slr_desktop.support.deferred import chardet
from slr_desktop.support.errors import Refusal
from slr_desktop.support.progress import checkpoint, in_parallel

Opener = Callable[[], AbstractContextManager[TextIO]]

_USUAL_ENCODINGS = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252")
_ENCODING_SAMPLE_BYTES = 16 << 20
_HEAD_CHARACTERS = 1 << 17
_BLOCK_CHARACTERS, _CHARACTERS_FOR_A_COLUMN = 1500 << 10, 1 << 14
_FEWEST_BLOCKS_TO_PASS_OVER = 4
_LONGEST_LINE = 16 << 20


def file_grid(path: Path, options: ImportOptions) -> Grid:
    encoding = options.encoding or _detect_encoding(path)

    @contextmanager
    def opened() -> Iterator[TextIO]:
        try:
            with path.open(encoding=encoding) as stream:
                yield stream
        except (UnicodeError, LookupError) as error:
            raise Refusal(
                f"{path.name} cannot be read as {encoding} text. If it is a table, choose its encoding in the "
                "import options (--encoding)."
            ) from error

    return _grid(opened, path.name, path.stat().st_size, options.separator, encoding)


def pasted_grid(text: str, name: str, options: ImportOptions) -> Grid:
    return _grid(lambda: io.StringIO(text, newline=None), name, len(text), options.separator, None)


def _detect_encoding(path: Path) -> str:
    with path.open("rb") as stream:
        start = stream.read(_ENCODING_SAMPLE_BYTES)
    # Excel saves plain CSV in the computer's own code page. Any more candidates would garble Western files.
    candidates = [*_USUAL_ENCODINGS, locale.getencoding()]
    found = chardet.detect(start, include_encodings=candidates, max_bytes=_ENCODING_SAMPLE_BYTES)["encoding"]
    return "utf-8" if found in (None, "ascii") else str(found)


def _grid(opened: Opener, name: str, size: int, separator: str | None, encoding: str | None) -> Grid:
    with opened() as stream:
        text = stream.read(_HEAD_CHARACTERS).removeprefix("\ufeff") + _read_line(stream, name)
        text += "".join(_read_line(stream, name) for _ in range(FEWEST_HEAD_LINES - text.count("\n")))
        _refuse_what_is_no_table(text, name)
        dialect = find_dialect(text, separator)
        head, lines_above = _head(_completed(text, stream, name, dialect), dialect)

    def blocks(body: Body) -> Iterator[Block]:
        with opened() as stream:
            for _ in range(lines_above[body.start]):
                _read_line(stream, name)
            stretches = _stretches(_texts(stream, name, dialect, body, size))
            yield from in_parallel(partial(parse_block, dialect=dialect, body=body, size=size), stretches)

    inferred = ImportOptions(separator=dialect.separator, encoding=encoding)
    return Grid(head, blocks, inferred, can_pass_over_columns=size > _FEWEST_BLOCKS_TO_PASS_OVER * _BLOCK_CHARACTERS)


def _refuse_what_is_no_table(text: str, name: str) -> None:
    start = text[:4000]
    if len(re.findall(r"[\0-\x08\x0e-\x19]", start.rstrip("\0"))) > 2 + len(start) // 20:
        raise Refusal(f"{name} is not a table: it holds binary data. Open a CSV, text, workbook or Parquet file.")
    if re.match(r"\s*(<(!doctype|html|table|\?xml)|\[\s*\{|\{\s*\")", text, re.IGNORECASE):
        raise Refusal(
            f"{name} is a web page, XML or JSON, not a table. Open it in a spreadsheet and save it as CSV or xlsx."
        )


def _head(text: str, dialect: Dialect) -> tuple[list[Line], list[int]]:
    """The first lines of cells, and how many lines of text lie above each. A quoted cell can take several."""
    reader = dialect.reader(text)
    head, lines_above = [], [0]
    for line in islice(reader, HEAD_LINES):
        head.append(line)
        lines_above.append(reader.line_num)
    return head, lines_above


def _stretches(texts: Iterator[str]) -> Iterator[Stretch]:
    """A short remainder joins the text before it, so that the last stretch shows the last rows whole."""
    held, is_first = next(texts, ""), True
    for text in texts:
        if len(text) < len(held) // 4:
            held += text
        else:
            yield Stretch(held, is_at_an_end=is_first)
            held, is_first = text, False
    if held:
        # To drop a last blank row later would take a copy of every column.
        yield Stretch(held if is_first else held.rstrip("\n"), is_at_an_end=True)


def _texts(stream: TextIO, name: str, dialect: Dialect, body: Body, size: int) -> Iterator[str]:
    done = 0
    while text := stream.read(max(_BLOCK_CHARACTERS, body.width * _CHARACTERS_FOR_A_COLUMN)):
        checkpoint(min(done / size, 1))
        done += len(text)
        yield _completed(text + _read_line(stream, name), stream, name, dialect)


def _completed(text: str, stream: TextIO, name: str, dialect: Dialect) -> str:
    following = iter(partial(_read_line, stream, name), "")
    return with_quotes_closed(text, following, dialect.separator[0], name)


def _read_line(stream: TextIO, name: str) -> str:
    line = stream.readline(_LONGEST_LINE)
    if len(line) == _LONGEST_LINE:
        raise Refusal(f"{name} is not a table: it has a line of more than 16 million characters.")
    return line
