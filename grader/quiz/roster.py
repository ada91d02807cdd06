"""A class list: a `student` column, and perhaps `name`, `email` and `section`."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from grader.problems import Place, Problems, refusal
from grader.quiz.record import Quiz, Student, Variant
from grader.sheets.reading import read_table
from grader.sheets.tables import folded

IDENTITIES = ("name", "email", "section")


def read_roster(path: Path, encoding: str | None = None) -> list[Student]:
    table = read_table(path, ("student", *IDENTITIES), encoding)
    id_column = table.column("student")
    if id_column is None:
        remedy = (
            f"Put that header over the students' ids. This has {', '.join(table.headers[:12])}."
        )
        raise refusal("There is no column `student`.", remedy, table.place())
    columns = {name: at for name in IDENTITIES if (at := table.column(name)) is not None}
    problems, students, lines = Problems(), [], dict[str, int]()
    for row in table.rows:
        id = row.cells[id_column]
        identities = {name: row.cells[at] for name, at in columns.items() if row.cells[at]}
        if not id and identities:
            problems.add(table.place(row), "This row has no student.", "Give them an id.")
        elif id == "*":
            problems.add(table.place(row), "`*` stands for everyone.", "Give them another id.")
        elif id in lines:
            what = f"The student `{id}` is here again, after line {lines[id]}."
            problems.add(table.place(row), what, "Remove one row, or mend the id.")
        elif id:
            lines[id] = row.line
            students.append(Student(id, identities))
    problems.raise_any()
    if not students:
        raise refusal("This roster has no students.", "Add a row for each.", Place(str(path)))
    return students


def late_students(quiz: Quiz, roster: Sequence[Student]) -> list[Student]:
    """A variant is never taken back, so nobody gets a second one under a respelt id."""
    listed = {student.id for student in roster}
    gone = {_without_spelling(id): id for id in quiz.by_student if id not in listed}
    late = [student for student in roster if student.id not in quiz.by_student]
    problems = Problems()
    for student in late:
        if known := gone.get(_without_spelling(student.id)):
            what = f"The roster has `{student.id}`, where the quiz has `{known}`."
            remedy = f"Write `{known}` there; if they are two students, list both."
            problems.add(Place(str(quiz.path)), what, remedy)
    problems.raise_any()
    return late


def _without_spelling(id: str) -> str:
    """A spreadsheet that saves a roster again drops the leading zeros."""
    return folded(id).lstrip("0")


def with_new_identities(quiz: Quiz, roster: Sequence[Student]) -> dict[str, Variant]:
    """By code, the variants whose student has another name, email or section on this roster."""
    renewed = {}
    for student in roster:
        if (variant := quiz.by_student.get(student.id)) and (known := variant.student):
            now = replace(known, identities={**known.identities, **student.identities})
            if now != known:
                renewed[variant.code] = replace(variant, student=now)
    return renewed
