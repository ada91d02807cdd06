"""A sheet as rows of text under a header, whatever kind of file it came from."""

import re
import unicodedata
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from itertools import islice

from grader.problems import InputError, Place, refusal

MAX_ROWS = 500_000
MAX_COLUMNS = 2_000
MAX_CELLS = 20_000_000
MAX_BYTES = 300_000_000  # of a file, and of a workbook once it is unpacked
HEADER_WITHIN = 50  # rows that are not empty


@dataclass(frozen=True, slots=True)
class Row:
    """`line` is the line of the text file or the row of the workbook, from 1.

    In a `Table` a row has a cell for every header, without the space around it. A `shifted` row
    has cells that may stand under the wrong header, so none after the first can be trusted.
    """

    line: int
    cells: tuple[str, ...]
    shifted: bool = False


@dataclass(frozen=True)
class Table:
    """`encoding` and `delimiter` are those of a text file, and None for a workbook.

    A workbook's table is on its `sheet`, and has `margin` empty columns to its left.
    """

    source: str
    header: Row
    rows: list[Row]
    encoding: str | None = None
    delimiter: str | None = None
    sheet: str | None = None
    margin: int = 0

    @property
    def headers(self) -> tuple[str, ...]:
        return self.header.cells

    def place(self, row: Row | None = None) -> Place:
        return Place(self.source, (row or self.header).line)

    def column(self, name: str) -> int | None:
        """Where that header stands: as it is spelt, or else in another case or spacing."""
        found = [index for index, header in enumerate(self.headers) if header == name] or [
            index for index, header in enumerate(self.headers) if folded(header) == folded(name)
        ]
        if len(found) > 1:
            numbers = " and ".join(str(index + 1) for index in found)
            what = f"Columns {numbers} are each headed `{name}`."
            raise refusal(what, "Rename or remove all but one.", self.place())
        return found[0] if found else None


def folded(header: str) -> str:
    """What is left of a header without its case, width and spacing: `Sum X` is `sum_x`."""
    words = unicodedata.normalize("NFKC", header).casefold()
    return re.sub(r"[\s_\u200b\ufeff]+", " ", words).strip()


def row_of(line: int, cells: Iterable[str], shifted: bool = False) -> Row:
    kept = islice(cells, MAX_COLUMNS + 1)  # enough for `check_size` to refuse
    return Row(line, tuple(cell.strip().strip("\u200b\ufeff") for cell in kept), shifted)


def find_header(rows: Sequence[Row], known: Collection[str]) -> tuple[int, int]:
    """How many known headers the likeliest row shows, and its index. Titles stand above it."""
    wanted = {folded(name) for name in known}
    top = rows[:HEADER_WITHIN]
    shown = [len(wanted & {folded(cell[:1000]) for cell in row.cells}) for row in top]
    filled = [sum(map(bool, row.cells)) for row in top]
    if not any(shown):
        return 0, next((i for i, count in enumerate(filled) if 2 * count > max(filled)), 0)
    # A title may be a header's word too, but alone in its row.
    best = max(range(len(top)), key=lambda index: (shown[index], filled[index] > 1))
    return shown[best], best


def check_size(source: str, rows: int, columns: int) -> None:
    if rows > MAX_ROWS:
        raise too_large(source, f"{MAX_ROWS:,} rows")
    if columns > MAX_COLUMNS:
        raise too_large(source, f"{MAX_COLUMNS:,} columns")
    if rows * columns > MAX_CELLS:
        raise too_large(source, f"{MAX_CELLS:,} cells")


def too_large(source: str, limit: str) -> InputError:
    remedy = "Delete the rows and columns that are not needed, or split the file."
    return refusal(f"This sheet has more than {limit}.", remedy, Place(source))
