"""Read a CSV, TSV, XLSX, XLS, ODS or HTML file. Its contents say which it is, not its name."""

from collections.abc import Collection
from pathlib import Path

from grader.problems import Place, refusal
from grader.sheets.delimited import read_delimited
from grader.sheets.opening import first_bytes
from grader.sheets.tables import MAX_BYTES, Table, too_large
from grader.sheets.web_pages import is_web_page, read_web_page
from grader.sheets.workbooks import SIGNATURES, read_workbook


def read_tables(
    path: Path,
    known_headers: Collection[str] = (),
    encoding: str | None = None,
    sheet: str | None = None,
) -> list[Table]:
    """The file's table; of a workbook, every sheet that fits `known_headers` equally well.

    The known headers need not all be there: they tell the delimiter, and the header from a title.
    """
    return tables_in(str(path), read_bytes(path), known_headers, encoding, sheet)


def tables_in(
    source: str,
    data: bytes,
    known_headers: Collection[str] = (),
    encoding: str | None = None,
    sheet: str | None = None,
) -> list[Table]:
    if data.startswith(SIGNATURES):
        return read_workbook(source, data, known_headers, sheet)
    if is_web_page(data):
        return [read_web_page(source, data, known_headers, encoding)]
    return [read_delimited(source, data, known_headers, encoding)]


def read_bytes(path: Path) -> bytes:
    data = first_bytes(path, MAX_BYTES + 1)
    if len(data) > MAX_BYTES:
        raise too_large(str(path), f"{MAX_BYTES // 10**6} MB")
    return data


def read_table(
    path: Path, known_headers: Collection[str] = (), encoding: str | None = None
) -> Table:
    """The file's one table, with every cell under its own header."""
    table, *others = read_tables(path, known_headers, encoding)
    if others:
        what = f"{table.source} and {others[0].source} have the same columns."
        raise refusal(what, "Save the sheet that you mean as a file of its own.", Place(str(path)))
    for row in table.rows:
        if row.shifted:
            raise refusal(
                "The cells of this row do not line up with the header.",
                f'Put quotes around a cell that holds `{table.delimiter}`, as in "0,5".',
                table.place(row),
            )
    return table
