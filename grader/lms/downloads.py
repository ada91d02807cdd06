"""Tell which LMS a file of answers came from, and read it just as the LMS gave it."""

import re
from collections.abc import Callable
from pathlib import Path

from grader.lms.canvas import pulled, student_analysis
from grader.lms.fetched import Download
from grader.lms.moodle import drawn, responses
from grader.problems import Place, refusal
from grader.quiz.record import Quiz
from grader.sheets.reading import read_bytes, tables_in
from grader.sheets.tables import Table, folded

__all__ = ["Download", "read_download"]

# Each gives None for a table that is not its own.
READERS: tuple[Callable[[Table, Quiz], Download | None], ...] = (
    student_analysis.read_student_analysis,
    responses.read_responses,
)
# Downloads that have no answers we can read: what each is, its headers, and what to fetch instead.
WRONG_REPORTS = (
    ("Canvas's Item Analysis", ("question id", "question title"), student_analysis.STEPS),
    ("Canvas's gradebook", ("student", "id", "sis login id", "section"), student_analysis.STEPS),
    (
        "a report of Canvas's New Quizzes",
        ("itemid", "itemtype"),
        f"the quiz must be a Classic one: {student_analysis.STEPS}",
    ),
    ("a Moodle grading worksheet", ("identifier", "maximum grade"), drawn.STEPS),
    ("a Moodle grading worksheet", ("フルネーム", "最大評点"), drawn.STEPS),
    ("Moodle's gradebook", ("last downloaded from this course",), drawn.STEPS),
)
_MOODLE_JSON = re.compile(rb"(\xef\xbb\xbf)?\s*\[\s*\[\s*\{")


def read_download(path: Path, quiz: Quiz, encoding: str | None = None) -> Download | None:
    """None when the file is not an LMS's. An LMS's file that cannot be marked is refused."""
    data, place = read_bytes(path), Place(str(path))
    if found := pulled.read_pulled(data, place, quiz):
        return found
    if _MOODLE_JSON.match(data):
        remedy = 'Download the same report as "HTML table", CSV, Excel or OpenDocument.'
        raise refusal("This is a Moodle report in JSON.", remedy, place)
    table = tables_in(str(path), data, (), encoding)[0]
    headers = set(map(folded, table.headers))
    if headers >= set(map(folded, quiz.boxes)) and "student" in headers:
        return None
    for reader in READERS:
        if found := reader(table, quiz):
            return found
    for name, telling, steps in WRONG_REPORTS:
        if headers >= set(telling) and not headers >= set(map(folded, quiz.boxes)):
            what = f"This is {name}, from which the answers cannot be read."
            raise refusal(what, f"For the download that is needed, {steps}", place)
    return None
