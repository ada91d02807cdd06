"""The grading worksheet of a Moodle assignment, and the zip of feedback files that goes with it.

Its first column, as in `Participant 6`, is a number that only that assignment uses.
"""

import re
import zipfile
from collections.abc import Iterable, Sequence
from pathlib import Path

from grader.lms.gradebooks.grades import plain_number
from grader.lms.gradebooks.sheet import GradeColumn, Sheet, headed
from grader.problems import refusal
from grader.sheets.tables import Row, Table

SYSTEM = "moodle"
_PARTICIPANT = re.compile(r"(\D+)([0-9]+)")
_MODIFIED = re.compile(r"-|.*[0-9][:.h][0-9]{2}.*")
STEPS = (
    'In the assignment\'s submissions choose "Upload grading worksheet", in the language in which '
    "you downloaded it.",
    'For the feedback pages choose "Upload multiple feedback files in a zip".',
)


def sheet_of(table: Table) -> Sheet | None:
    """Headers are translated, so the columns are told by what they hold."""
    rows = [row for row in table.rows if _PARTICIPANT.fullmatch(row.cells[0])]
    modified = _last_modified(table, rows)
    is_alike = len({_PARTICIPANT.sub(r"\1", row.cells[0]) for row in rows}) == 1
    maximum = _maximum_column(rows, modified) if is_alike and modified else None
    if not modified or not maximum:
        if headed(table, "Grade can be changed", "評点変更可") is None:
            return None
        what = "This Moodle worksheet does not give one maximum grade beside its grades."
        remedy = "Grade the assignment in points, not on a scale, and download the worksheet again."
        raise refusal(what, remedy, table.place())
    text = rows[0].cells[maximum]
    return Sheet(
        SYSTEM,
        rows,
        [GradeColumn(maximum - 1, table.headers[maximum - 1], plain_number(text))],
        STEPS,
        is_single=True,
        feedback=modified + 1 if any(table.headers[modified + 1 : modified + 2]) else None,
        takes_html=True,
        decimal_mark="," if "," in text else "." if "." in text else None,
    )


def _last_modified(table: Table, rows: Sequence[Row]) -> int | None:
    """The column `Last modified (grade)`, which the comments follow."""
    for index, header in reversed(list(enumerate(table.headers))):
        cells = (row.cells[index][:100] for row in rows)
        if header.endswith((")", "）")) and all(map(_MODIFIED.fullmatch, cells)):
            return index
    return None


def _maximum_column(rows: Sequence[Row], modified: int) -> int | None:
    """It is the same for all, and stands between the grade and a yes or no."""
    for index in range(3, modified - 1):
        text, *others = {row.cells[index] for row in rows}
        if not others and plain_number(text) and all(r.cells[index + 1].isalpha() for r in rows):
            return index
    return None


def write_feedback_files(path: Path, pages: Iterable[tuple[Row, str]]) -> None:
    """Moodle ignores the name that begins a folder's, but splits the whole at underscores."""
    with zipfile.ZipFile(path, "w") as archive:
        for row, page in pages:
            number = _PARTICIPANT.sub(r"\2", row.cells[0])
            member = zipfile.ZipInfo(f"Participant_{number}_assignsubmission_file/feedback.html")
            archive.writestr(member, page, zipfile.ZIP_DEFLATED)
