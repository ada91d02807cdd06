"""`grades.csv`: a row for each student, with their total and the points of each answer."""

from collections.abc import Iterator
from decimal import Decimal
from itertools import chain
from pathlib import Path

from grader.results.record import MarkedClass, Submission, shown_points
from grader.results.statistics import open_answers
from grader.sheets.writing import write_csv

TOTALS = ("points", "max_points", "to_review")


def write_grades(path: Path, marked: MarkedClass) -> None:
    write_csv(path, _rows(marked))


def _rows(marked: MarkedClass) -> Iterator[list[str | Decimal]]:
    absent = {
        student: {**marked.absent_identities.get(student, {}), "status": "absent"}
        for student in marked.absent
    }
    everyones = chain((_details(one.submission) for one in marked.students), absent.values())
    details = list({name: None for own in everyones for name in own})
    leading = ["student", *details, *TOTALS]
    yield [*leading, *(f"{n} (answer)" if n in leading else n for n in marked.answer_ids)]
    for student in marked.students:
        own, paper = _details(student.submission), student.paper
        yield [
            student.student,
            *(own.get(name, "") for name in details),
            shown_points(paper.points),
            shown_points(paper.max_points),
            Decimal(len(open_answers(student))),
            *(shown_points(paper.marks[name].points) for name in marked.answer_ids),
        ]
    for absentee, own in absent.items():
        no_marks = [""] * (len(TOTALS) + len(marked.answer_ids))
        yield [absentee, *(own.get(name, "") for name in details), *no_marks]


def _details(submission: Submission) -> dict[str, str]:
    details = {"variant": submission.variant, "attempt": submission.attempt}
    return submission.identities | {name: text for name, text in details.items() if text}
