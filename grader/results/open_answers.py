"""Which marks are settled, and which still wait for the instructor."""

from collections.abc import Iterator

from grader.marking.marks import Mark, Verdict
from grader.results.record import MarkedStudent, Submission


def is_overruled(mark: Mark) -> bool:
    return mark.ruling is not None and mark.ruling.points is not None


def awaits_review(mark: Mark) -> bool:
    """Points settle a review, and a note alone does not. A void answer needs no ruling."""
    return mark.verdict is Verdict.REVIEW and not is_overruled(mark) and bool(mark.max_points)


def lost_points(mark: Mark) -> bool:
    return mark.points < mark.max_points and not awaits_review(mark)


def open_answers(student: MarkedStudent) -> list[tuple[str, Mark]]:
    return [box for _, boxes in open_attempts(student) for box in boxes]


def open_attempts(student: MarkedStudent) -> Iterator[tuple[Submission, list[tuple[str, Mark]]]]:
    for submission, paper in ((student.submission, student.paper), *student.rivals):
        if boxes := [box for box in paper.marks.items() if awaits_review(box[1])]:
            yield submission, boxes


def awaits_code(student: MarkedStudent) -> bool:
    """Such a paper has not been marked at all, so it has no total yet."""
    marks = student.paper.marks.values()
    return bool(student.submission.code_doubt) and any(map(awaits_review, marks))
