"""Whose marks differ from those of the run before."""

from dataclasses import dataclass

from grader.results.record import MarkedClass
from grader.results.stored import StoredResults
from grader.stats.rationals import Rational


@dataclass(frozen=True)
class Change:
    """`before` is None for a new student, and `after` for one who is in the files no more."""

    student: str
    before: Rational | None
    after: Rational | None
    answers: tuple[str, ...] = ()


def changed_marks(earlier: StoredResults, marked: MarkedClass) -> list[Change]:
    remaining = {student.student: student for student in earlier.students}
    changes = []
    for student in marked.students:
        old, paper = remaining.pop(student.student, None), student.paper
        if old is None:
            changes.append(Change(student.student, None, paper.points))
            continue
        before = {name: mark.points for name, mark in old.answers.items() if mark.points}
        after = {name: mark.points for name, mark in paper.marks.items() if mark.points}
        names = dict.fromkeys([*paper.marks, *before])
        if answers := tuple(name for name in names if before.get(name) != after.get(name)):
            changes.append(Change(student.student, old.points, paper.points, answers))
    return changes + [Change(old.student, old.points, None) for old in remaining.values()]
