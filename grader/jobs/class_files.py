"""Read a class's files, whether an LMS or the instructor made them."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from grader.jobs.seating import has_one_variant
from grader.lms.downloads import read_download
from grader.problems import Problem, Problems, refusal
from grader.quiz.record import Quiz
from grader.results.record import Submission
from grader.results.source import Source
from grader.results.submissions import Layout, read_submissions


@dataclass(frozen=True)
class ClassFile:
    """`source` is what a download from an LMS says of itself, and None for any other file."""

    submissions: Sequence[Submission]
    notices: Sequence[Problem]
    source: Source | None = None


def read_class_files(
    paths: Sequence[Path], answer_ids: Sequence[str], layout: Layout, quiz: Quiz | None
) -> list[ClassFile]:
    needs_variant = bool(quiz and not quiz.by_student and not has_one_variant(quiz))
    is_described = layout.columns or layout.sheet
    problems, files = Problems(), []
    for path in paths:
        with problems.at(None):
            if quiz and not is_described and (found := read_download(path, quiz, layout.encoding)):
                files.append(ClassFile(found.submissions, found.notices, found.source))
            else:
                files.append(
                    ClassFile(*read_submissions([path], answer_ids, layout, needs_variant))
                )
    problems.raise_any()
    if not any(file.submissions for file in files):
        what = f"There are no students in {', '.join(map(str, paths))}."
        raise refusal(what, "Put a row for each student below the header.")
    return files
