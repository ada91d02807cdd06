"""A class list: a `student` column, and perhaps `name`, `email` and `section`."""

from pathlib import Path

from grader.problems import Place, Problems, refusal
from grader.quiz.record import Student
from grader.sheets.reading import read_table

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
