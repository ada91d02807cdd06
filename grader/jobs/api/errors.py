"""The one exception of the public API."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from grader import problems
from grader.jobs.api.sources import TEXT, is_text


@dataclass(frozen=True, kw_only=True)
class Problem:
    """What is wrong, where if that is known, and how to mend it."""

    file: str | None
    line: int | None
    what: str
    remedy: str

    def __str__(self) -> str:
        place = problems.Place(self.file, self.line) if self.file else None
        return str(problems.Problem(place, self.what, self.remedy))


class InputError(Exception):
    """Bad input, or a file that cannot be read or written. `problems` has every one found."""

    __module__ = "grader"

    def __init__(self, *problems: Problem) -> None:
        super().__init__(*problems)
        self.problems = problems

    def __str__(self) -> str:
        return "\n".join(map(str, self.problems))


def public_problem(problem: problems.Problem) -> Problem:
    file, line = (problem.place.file, problem.place.line) if problem.place else (None, None)
    file = TEXT if file and is_text(file) else file
    return Problem(file=file, line=line, what=problem.what, remedy=problem.remedy)


@contextmanager
def public_errors() -> Iterator[None]:
    try:
        yield
    except problems.InputError as error:
        raise InputError(*map(public_problem, error.problems)) from None
    except OSError as error:
        raise InputError(public_problem(problems.system_problem(error))) from error
