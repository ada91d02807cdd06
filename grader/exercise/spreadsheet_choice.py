"""Which columns of a spreadsheet are x and y."""

import re

from grader.exercise.spreadsheet_layout import filled_cells, is_numeric
from grader.problems import did_you_mean, refusal
from grader.sheets.tables import Table, folded
from grader.wording import listed

YEARS = range(1800, 2201)


_IDENTIFIER = re.compile(
    r"(.*[ .-])?(id|idno|no\.?|nr\.?)|#|index|row|obs|case|subject|student|participant|unnamed.*"
    r"|(student|id|case|row|serial) ?(id|number)|randid|.*nummer|.*番号|"
)
_YEAR = re.compile(r"\b(years?|yr|år|årstall)\b|年|西暦")


def choose_columns(table: Table, x: str | None, y: str | None) -> list[int]:
    """Those asked for, or headed x and y; or else the years or the first, and the last."""
    cells = {at: found for at in range(len(table.headers)) if (found := filled_cells(table, at))}
    numeric = [at for at in cells if is_numeric(cells[at])]
    first, last = (_named(table, name, numeric) if name else None for name in (x, y))
    if first is not None and first == last:
        return [first]
    usable = [
        at
        for at in numeric
        if len(set(cells[at])) > 1 and not _is_identifier(table, at, cells[at], len(numeric))
    ]
    # Columns of yes and no, and mostly empty ones, are taken only for want of others.
    rich = [at for at in usable if len(set(cells[at])) > 2 and 2 * len(cells[at]) > len(table.rows)]
    free = rich if len(rich) > 1 else usable
    years = [at for at in free if are_years(table.headers[at], cells[at])]
    xs, ys = ([at for at in numeric if _is_headed(table.headers[at], name)] for name in "xy")
    if first is None:
        first = next((at for at in (*xs, *years, *free) if at != last and at not in ys[:1]), None)
    if last is None:
        last = next((at for at in (*ys, *reversed(free)) if at != first), None)
    return [at for at in (first, last) if at is not None]


def are_years(header: str, cells: list[str]) -> bool:
    is_possible = all(re.fullmatch("[0-9]{4}", cell) and int(cell) in YEARS for cell in cells)
    return is_possible and bool(_YEAR.search(folded(header)))


def _is_headed(header: str, letter: str) -> bool:
    """`x`, `x (cm)` or `Length (x)`, but not the `x^2` and `x y` of a worked table."""
    return bool(re.fullmatch(rf"{letter}( ?[(\[:=].*)?|.* \({letter}\)", folded(header)))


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
        remedy = did_you_mean(name, known, f"Those of numbers are {listed(known) or 'none'}.")
        raise refusal(f"There is no column of numbers headed `{name}`.", remedy, table.place())
    return at
