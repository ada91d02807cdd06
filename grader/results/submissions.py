"""Class files: a row for each attempt, a column for the student and one for each answer."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from grader.problems import Problem, Problems, did_you_mean
from grader.results.record import Submission
from grader.sheets.reading import read_tables
from grader.sheets.tables import Row, Table, folded

EVERYONE = "*"
SHIFTED = "shifted"  # the review reason for a row whose cells do not line up

# The columns beside the answers, each with the headers that it is known by.
DETAILS = {
    "student": ("student", "student id", "student number", "学籍番号", "studentnummer"),
    "name": ("name", "full name", "氏名", "navn"),
    "email": ("email", "e-mail", "email address", "メールアドレス", "e-post"),
    "section": ("section",),
    "attempt": ("attempt",),
    "variant": ("variant", "variant code"),
}
IDENTITIES = ("name", "email", "section")


@dataclass(frozen=True)
class Layout:
    """How to read the class files. `columns` maps an answer id or a detail to its header."""

    columns: Mapping[str, str] = field(default_factory=dict)
    encoding: str | None = None
    sheet: str | None = None


def read_submissions(
    paths: Sequence[Path], answer_ids: Sequence[str], layout: Layout, needs_variant: bool = False
) -> tuple[list[Submission], list[Problem]]:
    """Every row of every file, and notices of what the instructor should know about them."""
    headers = _headers(answer_ids, layout.columns)
    known = [header for spellings in headers.values() for header in spellings]
    required = {"student", *answer_ids, *layout.columns, *(["variant"] if needs_variant else [])}
    problems, notices = Problems(), Problems()
    submissions: list[Submission] = []
    for path in paths:
        with problems.at(None):
            for table in read_tables(path, known, layout.encoding, layout.sheet):
                if not layout.encoding:
                    _report_guessed_encoding(table, notices)
                columns = _find_columns(table, headers, required)
                submissions += _submissions(table, columns, answer_ids, problems, notices)
    problems.raise_any()
    return submissions, notices.found


def _report_guessed_encoding(table: Table, notices: Problems) -> None:
    """With a cell to judge it by, since a short file can mislead the guess."""
    if table.encoding is None or table.encoding.startswith("utf"):
        return
    for row in (table.header, *table.rows):
        if sample := next((cell for cell in row.cells if not cell.isascii()), None):
            what = f"This file was read as {table.encoding}, which gives `{sample[:40]}`."
            remedy = "If that looks wrong, give `--encoding` utf-8, cp932 or cp1252."
            notices.add(table.place(row), what, remedy)
            return


def _headers(answer_ids: Sequence[str], columns: Mapping[str, str]) -> dict[str, tuple[str, ...]]:
    headers: dict[str, tuple[str, ...]] = {**DETAILS, **{name: (name,) for name in answer_ids}}
    problems = Problems()
    for name, header in columns.items():
        if name not in headers:
            remedy = did_you_mean(name, headers, f"It takes: {', '.join(headers)}.")
            problems.add(None, f"`--column {name}=…` names no answer of this exercise.", remedy)
        headers[name] = (header,)
    problems.raise_any()
    return headers


def _find_columns(
    table: Table, headers: Mapping[str, tuple[str, ...]], required: set[str]
) -> dict[str, int]:
    problems = Problems()
    columns: dict[str, int] = {}
    missing = []
    for name, spellings in headers.items():
        with problems.at(None):
            found = (table.column(spelling) for spelling in spellings)
            if (index := next((index for index in found if index is not None), None)) is not None:
                columns[name] = index
            elif name in required:
                missing.append(name)
    owners: dict[int, str] = {}
    for name in (name for name in columns if name in required and name != "student"):
        if (owner := owners.setdefault(columns[name], name)) != name:
            what = f"`{owner}` and `{name}` would both be read from column {columns[name] + 1}."
            problems.add(table.place(), what, "Give each a column of its own.")
    spare = [text for i, text in enumerate(table.headers) if text and i not in columns.values()]
    for name in missing:
        header = headers[name][0]
        remedy = f'Add it, or name its header with --column "{name}=HEADER".'
        guess = did_you_mean(header, spare)
        problems.add(table.place(), f"There is no column `{header}`.", f"{guess} {remedy}".strip())
    if missing and spare:
        listed = ", ".join(f"`{header[:60]}`" for header in spare[:20])
        problems.add(table.place(), f"The headers not in use are {listed}.")
    problems.raise_any()
    return columns


def _submissions(
    table: Table,
    columns: Mapping[str, int],
    answer_ids: Sequence[str],
    problems: Problems,
    notices: Problems,
) -> Iterator[Submission]:
    boxes = {name: columns[name] for name in answer_ids}
    details = {name: index for name, index in columns.items() if name not in boxes}
    quote = f'Put quotes around a cell that holds `{table.delimiter}`, as in "0,5".'
    for row in table.rows:
        place, student = table.place(row), row.cells[columns["student"]]
        typed = {name: row.cells[index] for name, index in boxes.items()}
        ornament = not any(map(str.isalnum, student)) and not any(typed.values())
        if ornament or _repeats_header(table, row, columns):
            continue
        if student == EVERYONE:
            problems.add(place, "`*` stands for everyone, not a student.", "Give them an id.")
        if not student:
            student = f"unnamed ({Path(table.source).name} line {row.line})"
            notices.add(place, f"This row has no student, and is marked as `{student}`.")
        if not row.shifted:
            given = {name: row.cells[index] for name, index in details.items() if row.cells[index]}
            identities = {name: given[name] for name in IDENTITIES if name in given}
            attempt, variant = given.get("attempt"), given.get("variant")
            yield Submission(student, typed, identities, attempt, variant, place=place)
        elif _may_shift(table, columns["student"]):
            problems.add(place, "The cells of this row do not line up with the header.", quote)
        else:
            what = f"The cells of `{student}` do not line up with the header, and go to review."
            notices.add(place, what, quote)
            first, last = min(boxes.values()), max(boxes.values())
            surplus = max(0, len(row.cells) - len(table.headers))
            text = (table.delimiter or ",").join(row.cells[first : last + surplus + 1])
            doubts = dict.fromkeys(boxes, SHIFTED)
            is_ahead = details.get("variant", first) < first
            variant = row.cells[details["variant"]] if is_ahead else None
            typed = dict.fromkeys(boxes, text)
            yield Submission(student, typed, variant=variant, doubts=doubts, place=place)


def _may_shift(table: Table, column: int) -> bool:
    """Any cell to the left may be the one that split, as an unquoted `Doe, Jo` does."""
    return any(table.headers[:column])


def _repeats_header(table: Table, row: Row, columns: Mapping[str, int]) -> bool:
    """Files that were joined end to end have their header more than once."""
    return all(folded(row.cells[i]) == folded(table.headers[i]) for i in columns.values())
