"""The few lines that tell an instructor how the marking went."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from grader.jobs.grade import Graded
from grader.jobs.regrading import ChangedKey
from grader.render.report import mistake_in_words
from grader.results.changes import Change
from grader.results.folder import BOOKLET, GRADES, REPORT, REVIEW
from grader.results.page_names import FEEDBACK_FOLDER
from grader.results.record import MarkedStudent, shown_points
from grader.results.review import CODE_TROUBLES
from grader.results.statistics import open_attempts

MAX_MISTAKES = 5
MAX_NAMED = 10


def summary_lines(graded: Graded) -> Iterator[str]:
    yield from finding_lines(graded)
    if graded.folder:
        yield from _files(graded.folder)


def finding_lines(graded: Graded) -> Iterator[str]:
    statistics = graded.statistics
    figures = (
        f" Mean {shown_points(statistics.mean, 2)} of {shown_points(statistics.max_points)}, "
        f"median {shown_points(statistics.median, 2)}."
    )
    marked = f"{graded.marked.title}: marked {_count(statistics.students, 'student')}."
    yield marked + figures * bool(statistics.students)
    if absent := graded.marked.absent:
        yield f"Absent, with no mark: {_some(absent)}."
    if statistics.mistakes:
        yield "Commonest mistakes:"
    for common in statistics.mistakes[:MAX_MISTAKES]:
        words = mistake_in_words(common.mistake, graded.written)
        yield f"  {common.students:>4}  {common.answer}: {words}"
    yield from _copying(graded.marked.students)
    yield from _changed_keys(graded.changed_keys)
    if graded.changes is not None:
        yield from _changes(graded.changes)
    if statistics.open_reviews:
        answers = _count(statistics.open_reviews, "answer")
        yield f"To review: {answers} of {_count(statistics.students_in_review, 'student')}."
        yield from _doubtful_codes(graded.marked.students)
        if graded.folder:
            yield f"  They count 0 until you rule in {graded.folder / REVIEW} and mark again."
    else:
        yield "Nothing to review."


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
            yield f"{heading}: {_some(students)}."


def _changed_keys(changed: Sequence[ChangedKey]) -> Iterator[str]:
    if changed:
        yield "Keys changed since the quiz was issued:"
    for key in changed:
        others = len(key.variants) - 1
        more = f", and on {_count(others, 'other variant')}" if others else ""
        yield f"  {key.answer}: {key.issued} -> {key.now} on {key.variants[0]}{more}"


def _copying(students: Sequence[MarkedStudent]) -> Iterator[str]:
    lines = [
        f"  {one.student}: {found.agreeing} of {found.answered} answers are the key of "
        f"{found.variant}" + (f" ({_some(found.students, 3)})" if found.students else "")
        for one in students
        if (found := one.copying)
    ]
    if lines:
        yield "Signs of copying, or of a wrong code (no mark is changed for it):"
    yield from _first(lines)


def _doubtful_codes(students: Sequence[MarkedStudent]) -> Iterator[str]:
    lines = [
        f"  {one.student}: {CODE_TROUBLES[doubt.reason]}"
        + (f" ({doubt.typed[:20]})" if doubt.typed else "")
        + (f"; likeliest is {doubt.likeliest}" if doubt.likeliest else "")
        for one in students
        for submission, _ in open_attempts(one)
        if (doubt := submission.code_doubt)
    ]
    yield from _first(lines)


def _first(lines: Sequence[str]) -> Iterator[str]:
    yield from lines[:MAX_NAMED]
    if len(lines) > MAX_NAMED:
        yield f"  and {len(lines) - MAX_NAMED:,} more"


def _some(names: Sequence[str], most: int = MAX_NAMED) -> str:
    return ", ".join(names[:most]) + (f" and {len(names) - most} more" if names[most:] else "")


def _files(folder: Path) -> Iterator[str]:
    yield f"Grades:   {folder / GRADES}"
    yield f"Report:   {folder / REPORT}"
    yield f"Feedback: {folder / FEEDBACK_FOLDER} (to print: {folder / BOOKLET})"


def _count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
