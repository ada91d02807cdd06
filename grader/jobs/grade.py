"""Mark a class: from an exercise and class files to marks, feedback and a results folder."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from grader.exercise.loading import load_exercise
from grader.exercise.texts import texts_of
from grader.exercise.version import Version
from grader.jobs.progress import Progress, unseen
from grader.marking.marks import Paper, Ruling
from grader.marking.paper import mark_paper
from grader.problems import Problem
from grader.render.feedback import FeedbackPages
from grader.render.report import report_page
from grader.results.attempts import Attempt, attempts_by_student, mark_students
from grader.results.changes import Change, changed_marks
from grader.results.folder import BOOKLET, REPORT, REVIEW, ResultsFolder, open_results_folder
from grader.results.record import MarkedClass, Submission
from grader.results.review import read_rulings
from grader.results.rulings import Rulings
from grader.results.statistics import ClassStatistics, class_statistics
from grader.results.submissions import Layout, read_submissions
from grader.stats.rationals import Rational

__all__ = ["Attempt", "Graded", "Layout", "grade_class"]


@dataclass(frozen=True)
class Graded:
    """`changes` is None unless the folder held earlier results."""

    marked: MarkedClass
    statistics: ClassStatistics
    folder: Path | None
    changes: list[Change] | None
    notices: list[Problem]


def grade_class(
    exercise_source: str | Path,
    class_files: Sequence[Path],
    output: Path | None = None,
    *,
    layout: Layout | None = None,
    attempt: Attempt | None = None,
    rulings_files: Sequence[Path] = (),
    data: Path | None = None,
    templates: Path | None = None,
    hide_key: bool = False,
    progress: Progress = unseen,
) -> Graded:
    """With no `output`, nothing is written. Bad input raises `InputError`, and changes nothing."""
    exercise = load_exercise(exercise_source, data)
    version = Version(exercise)
    title = texts_of(version).plain_title()
    worth = {name: answer.points for name, answer in exercise.answers.items()}
    folder = open_results_folder(output) if output else None
    if folder:
        folder.check_exercise(title, worth)
    submissions, notices = read_submissions(class_files, list(worth), layout or Layout())
    attempts = attempts_by_student(submissions, attempt)
    rulings = _gather_rulings(folder, rulings_files, worth, attempts)

    def marker(submission: Submission, ruled: Mapping[str, Ruling]) -> Paper:
        return mark_paper(version, submission.typed, ruled)

    students = tuple(progress(mark_students(attempts, marker, rulings), len(attempts), "Marking"))
    rulings.problems.raise_any()
    marked = MarkedClass(title, exercise.language, tuple(worth), students)
    statistics = class_statistics(marked)
    notices += rulings.idle_notices()
    if folder is None:
        return Graded(marked, statistics, None, None, notices)

    feedback = FeedbackPages(templates, hide_key)
    with folder.replacing(marked, rulings, worth, notices) as draft:

        def bodies() -> Iterator[str]:
            """Each is written as a page on its way into the booklet, and then let go."""
            for one in progress(students, len(students), "Feedback"):
                body = feedback.body(version, one.paper, one.student)
                draft.add(one.page, [feedback.page(version, body, one.student)])
                yield body

        draft.add(BOOKLET, feedback.booklet(version, bodies()))
        draft.add(REPORT, [report_page(version, marked, statistics, templates)])
    changes = changed_marks(folder.earlier, marked) if folder.earlier else None
    return Graded(marked, statistics, output, changes, notices)


def _gather_rulings(
    folder: ResultsFolder | None,
    files: Sequence[Path],
    worth: Mapping[str, Rational],
    students: Collection[str],
) -> Rulings:
    rulings = Rulings()
    if folder and folder.earlier:
        rulings.made = folder.earlier.made_rulings()
        if (folder.path / REVIEW).exists():
            known = {*students, *(old.student for old in folder.earlier.students)}
            with rulings.problems.at(None):
                read_rulings(folder.path / REVIEW, rulings, worth, known)
    for path in files:
        # One sheet may serve several sections, so it may name students who are not here.
        with rulings.problems.at(None):
            read_rulings(path, rulings, worth, None)
    rulings.check_points(worth)
    return rulings
