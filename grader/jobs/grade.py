"""Mark a class: from an exercise or a quiz, and class files, to marks and a results folder."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path

from grader.exercise.loading import load_exercise
from grader.exercise.model import Exercise
from grader.exercise.texts import texts_of
from grader.exercise.version import Version
from grader.jobs.class_files import ClassFile, read_class_files
from grader.jobs.pages import write_feedback
from grader.jobs.progress import Progress, unseen
from grader.jobs.regrading import ChangedKey, changed_keys, current_keys, stamp_of
from grader.jobs.seating import Seating
from grader.marking.boxes import boxes
from grader.marking.marks import Paper, Ruling
from grader.marking.paper import mark_paper
from grader.problems import Problem, refusal
from grader.quiz import codes
from grader.quiz.edits import ignored_edits
from grader.quiz.folder import quiz_if_named
from grader.quiz.record import Quiz
from grader.render.feedback import FeedbackPages
from grader.render.report import report_page
from grader.results.attempts import Attempt, attempts_by_student, mark_students, unmarked_paper
from grader.results.changes import Change, changed_marks
from grader.results.copying import with_copying
from grader.results.folder import REPORT, REVIEW, ResultsFolder, open_results_folder
from grader.results.keys import QuizKeys
from grader.results.reach import limit_rulings
from grader.results.record import MarkedClass, MarkedStudent, Submission
from grader.results.review import read_rulings
from grader.results.rulings import Rulings
from grader.results.shared_errors import shared_errors
from grader.results.statistics import ClassStatistics, class_statistics
from grader.results.submissions import Layout
from grader.stats.rationals import Rational

__all__ = ["Attempt", "Graded", "Layout", "grade_class"]


@dataclass(frozen=True)
class Graded:
    """`changes` is None unless the folder held earlier results.

    `version_of` gives the exercise on a variant's numbers, or for None on the written ones.
    """

    marked: MarkedClass
    statistics: ClassStatistics
    folder: Path | None
    changes: list[Change] | None
    notices: list[Problem]
    changed_keys: list[ChangedKey]
    version_of: Callable[[str | None], Version]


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
    quiz = quiz_if_named(exercise_source, data)
    exercise = quiz.exercise if quiz else load_exercise(exercise_source, data)
    job = _Marking(exercise, quiz, attempt, progress)
    folder = open_results_folder(output) if output else None
    earlier = folder.earlier if folder else None
    stamp = stamp_of(quiz, earlier.quiz if earlier else None) if quiz else None
    if folder and quiz and stamp:
        folder.check_quiz(stamp.fingerprint, quiz.by_student)
    elif folder:
        folder.check_exercise(job.title, job.worth)

    files = read_class_files(class_files, list(job.worth), layout or Layout(), quiz)
    notices = job.notices
    notices += [notice for file in files for notice in file.notices]
    students = {one.student for file in files for one in file.submissions}
    rulings = _gather_rulings(folder, rulings_files, job.worth, students)
    if quiz and stamp:
        notices += ignored_edits(quiz, stamp.written)
        marked = replace(job.mark_quiz(quiz, files, rulings), quiz=stamp)
    else:
        marked = job.mark_exercise(files, rulings)
    statistics = class_statistics(marked)
    notices += rulings.idle_notices()

    if folder:
        feedback = FeedbackPages(templates, hide_key)
        with folder.replacing(marked, rulings, job.worth, notices) as draft:
            write_feedback(draft, marked.students, job.version, feedback, progress)
            shared = shared_errors(marked.students, job.keys, job.version)
            draft.add(REPORT, [report_page(job.written, marked, statistics, templates, shared)])
    changes = changed_marks(earlier, marked) if earlier else None
    return Graded(marked, statistics, output, changes, notices, job.changed_keys, job.version)


@dataclass
class _Marking:
    exercise: Exercise
    quiz: Quiz | None
    attempt: Attempt | None
    progress: Progress
    notices: list[Problem] = field(default_factory=list)
    changed_keys: list[ChangedKey] = field(default_factory=list)

    @cached_property
    def written(self) -> Version:
        return Version(self.exercise)

    @cached_property
    def title(self) -> str:
        return texts_of(self.written).plain_title()

    @cached_property
    def worth(self) -> dict[str, Rational]:
        ids = self.quiz.boxes if self.quiz else self.exercise.answers
        return {id: self.exercise.answers[id].points for id in ids}

    @cached_property
    def keys(self) -> QuizKeys:
        """An exercise with no quiz is one variant with no code."""
        if self.quiz:
            return current_keys(self.quiz, self.progress)
        return QuizKeys({"": {id: self.written.key(id) for id in self.worth}})

    def version(self, code: str | None) -> Version:
        return self.quiz.version(code) if self.quiz and code else self.written

    def mark_exercise(self, files: Sequence[ClassFile], rulings: Rulings) -> MarkedClass:
        submissions = [one for file in files for one in file.submissions]
        if coded := next((one for one in submissions if _is_code(one.variant)), None):
            what = f"`{coded.variant}` is the code of a quiz's variant, which has its own numbers."
            raise refusal(what, "Give the quiz's folder in place of the exercise.", coded.place)
        submissions = [replace(one, variant=None) for one in submissions]
        students = self._mark(attempts_by_student(submissions, self.attempt), rulings)
        return MarkedClass(self.title, self.exercise.language, tuple(self.worth), students)

    def mark_quiz(self, quiz: Quiz, files: Sequence[ClassFile], rulings: Rulings) -> MarkedClass:
        keys = self.keys
        self.changed_keys = changed_keys(quiz, keys)
        seating = Seating(quiz, keys, rulings, self.notices)
        seating.check_rulings()
        rulings.problems.raise_any()
        seated, on_paper = [], set()
        for file in files:
            seated += (own := list(seating.seat(file.submissions, file.source is not None)))
            on_paper |= {one.student for one in own if file.source is None}
        retaking = {one.student for one in seated} - on_paper
        attempts = attempts_by_student(seated, self.attempt, retaking)
        counted = (one for own in attempts.values() for one in own)
        self.notices += limit_rulings(rulings, counted, keys, boxes(self.exercise))
        absent = seating.absent()
        # An LMS deals the variants itself, so there the roster does not say whose a code is.
        issued = {id: one.code for id, one in quiz.by_student.items()} if on_paper else {}
        return MarkedClass(
            self.title,
            self.exercise.language,
            tuple(self.worth),
            tuple(with_copying(self._mark(attempts, rulings), keys, issued)),
            tuple(absent),
            absent,
            sources=tuple(dict.fromkeys(file.source for file in files if file.source)),
        )

    def _mark(
        self, attempts: Mapping[str, Sequence[Submission]], rulings: Rulings
    ) -> tuple[MarkedStudent, ...]:
        marking = mark_students(attempts, self._paper, rulings)
        marked = {one.student: one for one in self.progress(marking, len(attempts), "Marking")}
        rulings.problems.raise_any()
        return tuple(marked[student] for student in attempts)

    def _paper(self, submission: Submission, ruled: Mapping[str, Ruling]) -> Paper:
        if not submission.code_doubt:
            return mark_paper(self.version(submission.variant), submission.typed, ruled)
        answers = self.exercise.answers
        counted = {id: answers[id].worth for id in self.worth}
        return unmarked_paper(submission, ruled, counted)


def _is_code(typed: str | None) -> bool:
    return codes.is_well_formed(codes.tidy(typed or ""))


def _gather_rulings(
    folder: ResultsFolder | None,
    files: Sequence[Path],
    worth: Mapping[str, Rational],
    students: Collection[str],
) -> Rulings:
    rulings = Rulings()
    if folder and (earlier := folder.earlier):
        rulings.made = earlier.made_rulings()
        if (folder.path / REVIEW).exists():
            known = {*students, *earlier.absent, *(old.student for old in earlier.students)}
            with rulings.problems.at(None):
                read_rulings(folder.path / REVIEW, rulings, worth, known)
    for path in files:
        # One sheet may serve several sections, so it may name students who are not here.
        with rulings.problems.at(None):
            read_rulings(path, rulings, worth, None)
    rulings.check_points(worth)
    return rulings
