"""The few lines that tell an instructor how the marking went."""

from collections.abc import Iterator
from pathlib import Path

from grader.jobs.grade import Graded
from grader.results.changes import Change
from grader.results.folder import BOOKLET, GRADES, REPORT, REVIEW
from grader.results.page_names import FEEDBACK_FOLDER
from grader.results.record import shown_points

MAX_MISTAKES = 5
MAX_NAMED = 10


def summary_lines(graded: Graded) -> Iterator[str]:
    statistics = graded.statistics
    yield (
        f"{graded.marked.title}: marked {_count(statistics.students, 'student')}. "
        f"Mean {shown_points(statistics.mean, 2)} of {shown_points(statistics.max_points)}, "
        f"median {shown_points(statistics.median, 2)}."
    )
    if statistics.mistakes:
        yield "Commonest mistakes:"
    for common in statistics.mistakes[:MAX_MISTAKES]:
        yield f"  {common.students:>4}  {common.answer}: {common.mistake.id.replace('_', ' ')}"
    if graded.changes is not None:
        yield from _changes(graded.changes)
    if statistics.open_reviews:
        answers = _count(statistics.open_reviews, "answer")
        yield f"To review: {answers} of {_count(statistics.students_in_review, 'student')}."
        if graded.folder:
            yield f"  They count 0 until you rule in {graded.folder / REVIEW} and mark again."
    else:
        yield "Nothing to review."
    if graded.folder:
        yield from _files(graded.folder)


def _changes(changes: list[Change]) -> Iterator[str]:
    changed = [change for change in changes if change.answers]
    yield f"Marks changed for {_count(len(changed), 'student')}:" if changed else "No mark changed."
    for change in changed:
        if change.before is not None and change.after is not None:
            points = f"{shown_points(change.before)} -> {shown_points(change.after)}"
            yield f"  {change.student}: {points} ({', '.join(change.answers)})"
    for heading, students in (
        ("New", [change.student for change in changes if change.before is None]),
        ("No longer in the files", [change.student for change in changes if change.after is None]),
    ):
        if students:
            more = f" and {len(students) - MAX_NAMED} more" if len(students) > MAX_NAMED else ""
            yield f"{heading}: {', '.join(students[:MAX_NAMED])}{more}."


def _files(folder: Path) -> Iterator[str]:
    yield f"Grades:   {folder / GRADES}"
    yield f"Report:   {folder / REPORT}"
    yield f"Feedback: {folder / FEEDBACK_FOLDER} (to print: {folder / BOOKLET})"


def _count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
