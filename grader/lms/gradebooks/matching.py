"""Find each student's row in a downloaded sheet: by an id, never by a name."""

from collections.abc import Mapping, Sequence

from grader.lms.gradebooks.grades import ID_KINDS, Grade, known_by
from grader.lms.gradebooks.sheet import bare, named_column
from grader.problems import refusal
from grader.sheets.tables import Row, Table

_NUMBER = ("id_number", "sis_id", "student")
_LOGIN = ("username", "student", "email")
# The headers of id columns, with the kinds of id that each may hold.
ID_HEADERS: Mapping[str, Sequence[str]] = {
    **dict.fromkeys(
        ("email", "e-mail", "email address", "メールアドレス", "e-post", "e-postadresse"),
        ("email",),
    ),
    **dict.fromkeys(
        ("id number", "sis user id", "orgdefinedid", "student id", "student number"), _NUMBER
    ),
    **dict.fromkeys(("学籍番号", "idナンバー", "studentnummer", "id-nummer"), _NUMBER),
    **dict.fromkeys(("username", "sis login id", "ユーザid", "ユーザ名", "brukernavn"), _LOGIN),
    "student": (*_NUMBER, "username", "email"),
}


def rows_of(
    table: Table, rows: Sequence[Row], grades: Sequence[Grade], system: str, header: str | None
) -> list[tuple[Row, Grade]]:
    """One column decides for everyone, lest one's number be taken for another's other number."""
    known = {kind: known_by(grades, kind) for kind in ID_KINDS}
    found = [
        (column, _pairs(rows, column, known[kind]))
        for column, kinds in _id_columns(table, system, header).items()
        for kind in kinds
    ]
    column, best = max(found, key=lambda match: len(match[1]), default=(0, []))
    remedy = 'Name the column of ids with `--id-column "HEADER"`.'
    if not best:
        what = f"No row has the id of a marked student, such as `{grades[0].student}`."
        raise refusal(what, f"Is it this class's sheet? {remedy}", table.place())
    seen: dict[str, Row] = {}
    for row, grade in best:
        if (first := seen.setdefault(grade.student, row)) is not row:
            what = f"`{row.cells[column]}` is here again, after line {first.line}."
            raise refusal(what, f"Remove one of the rows. Or: {remedy}", table.place(row))
    for other, pairs in found:
        if len(pairs) == len(best) and any(seen.get(one.student, row) != row for row, one in pairs):
            what = f"`{table.headers[column]}` and `{table.headers[other]}` give different rows."
            raise refusal(what, remedy, table.place())
    return best


def _id_columns(table: Table, system: str, header: str | None) -> dict[int, Sequence[str]]:
    if header:
        return {named_column(table, header): ID_KINDS}
    columns: dict[int, Sequence[str]] = {}
    for index, name in enumerate(map(bare, table.headers)):
        if name == "id":
            columns[index] = ("canvas_id",) if system == "canvas" else ID_HEADERS["student"]
        elif name in ID_HEADERS and (name, system) != ("student", "canvas"):
            columns[index] = ID_HEADERS[name]
        elif any("@" in row.cells[index] for row in table.rows):
            columns[index] = ("email",)
    return columns


def _pairs(rows: Sequence[Row], column: int, known: Mapping[str, Grade]) -> list[tuple[Row, Grade]]:
    by_id: dict[str, Grade | None] = {}
    for text, grade in known.items():
        by_id[_comparable(text)] = None if _comparable(text) in by_id else grade
    return [(row, one) for row in rows if (one := by_id.get(_comparable(row.cells[column])))]


def _comparable(text: str) -> str:
    """A spreadsheet drops the zeros that begin a number."""
    text = bare(text)
    return text.lstrip("0") or "0" if text.isdecimal() else text
