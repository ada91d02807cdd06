"""The grading worksheet of a Moodle assignment, and the zip of feedback files that goes with it.

Its first column, as in `Participant 6`, is a number that only that assignment uses.
"""

import re
import zipfile
from collections.abc import Iterable
from pathlib import Path

from grader.lms.gradebooks.grades import plain_number
from grader.lms.gradebooks.sheet import GradeColumn, Sheet, headed
from grader.sheets.tables import Row, Table

SYSTEM = "moodle"
_PARTICIPANT = re.compile(r"(\D+)([0-9]+)")
_MAXIMUM = re.compile(r"[0-9]+[.,][0-9]+")
STEPS = (
    'In the assignment\'s submissions choose "Upload grading worksheet", in the language in which '
    "you downloaded it.",
    'For the feedback pages choose "Upload multiple feedback files in a zip".',
)


def sheet_of(table: Table) -> Sheet | None:
    """Headers are translated: the grade stands before the maximum, which is the same for all."""
    participants = [_PARTICIPANT.fullmatch(row.cells[0]) for row in table.rows]
    if len({found and found[1] for found in participants}) != 1 or not participants[0]:
        return None
    headers = table.headers
    # After the maximum come "Grade can be changed", and later "Last modified (grade)".
    modified = [
        index for index, header in enumerate(headers) if re.search(r"[(（].+[)）]$", header)
    ]
    for index in reversed(range(3, max(modified, default=0) - 1)):
        cells = {row.cells[index] for row in table.rows}
        text = cells.pop()
        if not cells and (_MAXIMUM.fullmatch(text) or index == headed(table, "maximum grade")):
            last = modified[-1] + 1
            return Sheet(
                SYSTEM,
                table.rows,
                [GradeColumn(index - 1, headers[index - 1], plain_number(text))],
                STEPS,
                is_single=True,
                feedback=last if any(headers[last : last + 1]) else None,
                takes_html=True,
                decimal_mark="," if "," in text else ".",
            )
    return None


def write_feedback_files(path: Path, pages: Iterable[tuple[Row, str]]) -> None:
    """Moodle ignores the name that begins a folder's, but splits the whole at underscores."""
    with zipfile.ZipFile(path, "w") as archive:
        for row, page in pages:
            number = _PARTICIPANT.sub(r"\2", row.cells[0])
            member = zipfile.ZipInfo(f"Participant_{number}_assignsubmission_file/feedback.html")
            archive.writestr(member, page, zipfile.ZIP_DEFLATED)
