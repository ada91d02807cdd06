"""The formats in which a quiz goes to an LMS."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from grader.lms.canvas import export as canvas
from grader.lms.moodle import export as moodle
from grader.lms.qti21 import export as qti21
from grader.quiz.record import Quiz, Variant


@dataclass(frozen=True)
class LmsFormat:
    """`write(quiz, variants, path, templates)` returns the lines to show the instructor."""

    suffix: str
    write: Callable[[Quiz, Sequence[Variant], Path, Path | None], list[str]]


FORMATS: dict[str, LmsFormat] = {
    "moodle": LmsFormat(".xml", moodle.write),
    "canvas": LmsFormat(".zip", canvas.write),
    "qti21": LmsFormat(".zip", qti21.write),
}
