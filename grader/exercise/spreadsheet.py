"""The one or two columns of an instructor's spreadsheet that an exercise can be made of."""

import re
import unicodedata
from dataclasses import dataclass, replace
from pathlib import Path

from grader.exercise.data_file import DataFile, is_missing
from grader.problems import Place, did_you_mean, refusal
from grader.sheets.delimited import decode
from grader.sheets.reading import read_bytes, read_table
from grader.sheets.tables import Row, Table, folded
from grader.stats.columns import Column
from grader.stats.numbers import as_rational
from grader.stats.rationals import Rational, floor

LEAST_ROWS = 3
YEARS = range(1800, 2201)
MOST_NAMED = 8

_QUANTITY = re.compile(
    r"(?P<before>[$€£¥]?) ?"
    r"(?P<number>[-+−]?(?:\d+(?:[., ]\d{3})*(?:[.,]\d*)?|[.,]\d+)(?:[eE][-+]?\d+)?)"
    r"(?P<after> ?[%€°円年歳点人]\D{0,2}| \D{1,8}|[kcm]?[gm]|)"
)
_DASH = re.compile(r"[-–—−ー?]+")
_IDENTIFIER = re.compile(
    r"(.*[ .-])?(id|idno|no\.?|nr\.?)|#|index|row|obs|case|subject|student|participant|unnamed.*"
    r"|(student|id|case|row|serial) ?(id|number)|randid|.*nummer|.*番号|"
)
_YEAR = re.compile(r"\b(years?|yr|år|årstall)\b|年|西暦")
_TOTAL = re.compile(r"(total|totalt|sum|mean|average|snitt|gjennomsnitt|合計|計|平均):?")


@dataclass(frozen=True)
class Series:
    header: str
    cells: tuple[Rational, ...]

    @property
    def is_years(self) -> bool:
        is_possible = all(cell.denominator == 1 and floor(cell) in YEARS for cell in self.cells)
        return is_possible and bool(_YEAR.search(folded(self.header)))


@dataclass(frozen=True)
class Measurements:
    """Without `y` there is one column. `notes` tell what was chosen and left out."""

    x: Series
    y: Series | None
    notes: tuple[str, ...]


def read_measurements(
    path: Path, x: str | None = None, y: str | None = None, encoding: str | None = None
) -> Measurements:
    table = _read(path, [each for each in (x, y) if each], encoding)
    totals = [row for row in table.rows[-3:] if _is_total(row)]
    table = _without_units(replace(table, rows=[row for row in table.rows if row not in totals]))
    chosen = _choose(table, x, y)
    file, names = DataFile(table), [_name(table, at) for at in chosen]
    if len(set(names)) < len(names):
        names = [f"{name} ({at + 1})" for name, at in zip(names, chosen, strict=True)]
    columns = dict(zip(names, chosen, strict=True))
    rows = file.complete(table.rows, columns, drop=True)
    if len(rows) < LEAST_ROWS:
        what = f"An exercise needs {LEAST_ROWS} whole rows, and this table has {len(rows)}."
        raise refusal(what, "Add rows, or fill in the empty cells.", Place(table.source))
    series = []
    for name, cells in file.read(rows, columns).items():
        if not isinstance(cells, Column):
            what = f"The cells of `{name}` differ in their units, as `{cells[0][:40]}`."
            raise refusal(what, "Write numbers alone, and the unit in the header.", table.place())
        series.append(Series(table.headers[columns[name]], tuple(map(as_rational, cells))))
    for name, each in zip(names, series, strict=True):
        if len(set(each.cells)) == 1:
            what = f"`{name}` is the same in every row."
            raise refusal(what, "Choose other columns with --x and --y.", table.place())
    notes = [
        " and ".join(f"{role} is `{name}`" for role, name in zip("xy", names, strict=False))
        + f", in {len(rows):,} rows."
    ]
    if unused := [_name(table, at) for at in _filled(table) if at not in chosen]:
        notes.append(f"Not used: {_some(unused)}. --x and --y choose other columns.")
    kept = {row.line for row in rows}
    if gaps := [str(row.line) for row in table.rows if row.line not in kept]:
        notes.append(f"Left out for a missing cell: row {_some(gaps)}.")
    if totals:
        notes.append(f"Left out as a total: row {_some([str(row.line) for row in totals])}.")
    return Measurements(series[0], series[1] if len(series) > 1 else None, tuple(notes))


def _read(path: Path, known: list[str], encoding: str | None) -> Table:
    """A first row of numbers is data."""
    table = read_table(path, known, encoding)
    filled = [cell for cell in table.headers if cell]
    if not all(re.fullmatch(r"[-+−]?[\d.,]+", cell) for cell in filled):
        return table
    if table.delimiter == "," and len(filled) == 2 and table.header.line == 2 and not known:
        # One header over `1,5` and `2,25` is a column with decimal commas.
        text, _ = decode(table.source, read_bytes(path), table.encoding)
        if above := text.splitlines()[0].strip(' "'):
            return _read(path, [above], encoding)
    header = Row(table.header.line, ("",) * len(table.headers))
    return replace(table, header=header, rows=[table.header, *table.rows])


def _is_total(row: Row) -> bool:
    return bool(_TOTAL.fullmatch(folded(next(filter(None, row.cells), ""))))


def _without_units(table: Table) -> Table:
    """A unit that every cell of a column repeats moves to its header. A dash is an empty cell."""
    headers, columns = list(table.headers), []
    for at in range(len(headers)):
        cells = [_keyboard(row.cells[at]) for row in table.rows]
        found = [_QUANTITY.fullmatch(cell) for cell in cells]
        units = {(each["before"] + each["after"]).strip() for each in found if each}
        if len(units) == 1 and (unit := units.pop()):
            cells = [m["number"] if m else cell for m, cell in zip(found, cells, strict=True)]
            headers[at] += "" if unit in headers[at] else f" ({unit})"
        columns.append(["" if _DASH.fullmatch(cell) else cell for cell in cells])
    cells_by_row = zip(*columns, strict=True)
    rows = [replace(row, cells=new) for row, new in zip(table.rows, cells_by_row, strict=True)]
    return replace(table, header=replace(table.header, cells=tuple(headers)), rows=rows)


def _keyboard(cell: str) -> str:
    """Full-width digits and signs, and fixed spaces; NFKC on all of it would make 2² into 22."""
    return re.sub(
        "[！-～\u00a0\u202f\u3000￥]", lambda char: unicodedata.normalize("NFKC", char[0]), cell
    )


def _cells(table: Table, at: int) -> list[str]:
    return [row.cells[at] for row in table.rows if not is_missing(row.cells[at])]


def _filled(table: Table) -> list[int]:
    return [at for at in range(len(table.headers)) if _cells(table, at)]


def _is_numeric(cells: list[str]) -> bool:
    """Mostly: a stray word among numbers is reported, if the column is used."""
    return 2 * sum(map(bool, map(_QUANTITY.fullmatch, cells))) > len(cells)


def _choose(table: Table, x: str | None, y: str | None) -> list[int]:
    """The years or else the first column of measurements, and the last one."""
    cells = {at: _cells(table, at) for at in _filled(table)}
    numeric = [at for at in cells if _is_numeric(cells[at])]
    first, last = (_named(table, name, numeric) if name else None for name in (x, y))
    if first is not None and first == last:
        return [first]
    usable = [
        at
        for at in numeric
        if len(set(cells[at])) > 1 and not _is_identifier(table, at, cells[at], len(numeric))
    ]
    if not usable and first is None and last is None:
        remedy = "It needs a header row, and under it plain numbers that differ."
        raise refusal("This table has no column of measurements.", remedy, table.place())
    # Columns of yes and no, and mostly empty ones, are taken only for want of others.
    rich = [at for at in usable if len(set(cells[at])) > 2 and 2 * len(cells[at]) > len(table.rows)]
    free = [at for at in (rich if len(rich) > 1 else usable) if at not in (first, last)]
    if first is None and free:
        years = (
            at
            for at in free
            if all(cell.isascii() and cell.isdigit() and len(cell) == 4 for cell in cells[at])
            and _YEAR.search(folded(table.headers[at]))
        )
        first = next(years, free[0])
        free.remove(first)
    if last is None and free:
        last = free[-1]
    return [at for at in (first, last) if at is not None]


def _is_identifier(table: Table, at: int, cells: list[str], numeric_columns: int) -> bool:
    if not all(cell.isdigit() for cell in cells):
        return False
    header = table.headers[at]
    is_count = at == 0 and cells == [str(row + 1) for row in range(len(cells))]
    is_named = _IDENTIFIER.fullmatch(folded(header)) or re.search("[^A-Z](ID|Id)$", header)
    return bool(is_named and any(table.headers)) or (is_count and numeric_columns > 2)


def _named(table: Table, name: str, numeric: list[int]) -> int:
    at = table.column(name)
    if at is None:
        starting = [
            at for at, header in enumerate(table.headers) if folded(header).startswith(folded(name))
        ]
        at = starting[0] if len(starting) == 1 else None
    if at not in numeric or at is None:
        known = [table.headers[each] for each in numeric]
        remedy = did_you_mean(name, known, f"Those of numbers are {_some(known) or 'none'}.")
        raise refusal(f"There is no column of numbers headed `{name}`.", remedy, table.place())
    return at


def _name(table: Table, at: int) -> str:
    return " ".join(table.headers[at].split()) or f"column {at + 1}"


def _some(names: list[str]) -> str:
    more = f" and {len(names) - MOST_NAMED:,} more" if len(names) > MOST_NAMED else ""
    return ", ".join(names[:MOST_NAMED]) + more
