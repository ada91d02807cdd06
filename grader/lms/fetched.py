"""What the reader of any LMS's download gives back, and what those readers have in common."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from grader.problems import InputError, Place, Problem, refusal
from grader.quiz.record import Quiz
from grader.results.record import Submission
from grader.results.source import Source
from grader.sheets.tables import Table

# Review reasons.
CUT = "cut_by_lms"
AMBIGUOUS = "split_by_lms"

NAMES_LISTED = 10


@dataclass(frozen=True)
class Download:
    """Each submission's `variant` is the one that the LMS drew, whatever a roster says.

    Identities may be `name`, `email`, `section`, `username`, `id_number`, `sis_id`, `canvas_id`.
    """

    submissions: list[Submission]
    notices: list[Problem]
    source: Source


def student_ids(
    people: Sequence[tuple[Mapping[str, str], Place]], keys: Sequence[str], quiz: Quiz
) -> list[str]:
    """For each row the roster's id, or else the first of its `keys`. Two people never share one.

    A name is no id: namesakes could not be told from one student's attempts.
    """
    roster = _roster_ids(quiz)

    def chosen(identities: Mapping[str, str], place: Place) -> str:
        own = [key for key in keys if key in identities]
        if not own:
            name = identities.get("name", "unnamed")
            return f"{name} ({Path(place.file).name} line {place.line})"
        # Canvas's own number is on no roster, so a match with it would be chance.
        listed = (roster.get(identities[key].casefold()) for key in own if key != "canvas_id")
        return next(filter(None, listed), identities[own[0]])

    rows = [
        (chosen(identities, place), ", ".join(filter(None, map(identities.get, ("name", *keys)))))
        for identities, place in people
    ]
    owners = Counter(student for student, _ in set(rows))
    return [student if owners[student] == 1 else f"{student} ({who})" for student, who in rows]


def _roster_ids(quiz: Quiz) -> dict[str, str | None]:
    """By id and by email; None where that is more than one student's."""
    found: dict[str, str | None] = {}
    for student in (variant.student for variant in quiz.variants if variant.student):
        for text in {student.id.casefold(), student.identities.get("email", "").casefold()}:
            found[text] = None if text in found else student.id
    return found


def listed(names: Iterable[str]) -> str:
    distinct = list(dict.fromkeys(names))
    more = len(distinct) - NAMES_LISTED
    return ", ".join(distinct[:NAMES_LISTED]) + (f" and {more} more" if more > 0 else "")


def check_aligned(table: Table) -> None:
    for row in table.rows:
        if row.shifted:
            what = "The cells of this row do not line up with the header."
            remedy = "Download the report again, and give it as it is."
            raise refusal(what, remedy, table.place(row))


def from_another_quiz(table: Table, codes: Iterable[str], quiz: Quiz, steps: str) -> InputError:
    found = listed(codes)
    what = f"No question in this download is a variant of `{quiz.path}`"
    what += f": its variants are {found}." if found else "."
    remedy = f"Give the quiz folder that it was exported from, or open the right quiz: {steps}"
    return refusal(what, remedy, Place(table.source))


def drawn_twice(place: Place, codes: Iterable[str]) -> InputError:
    what = f"This attempt has several variants of the exercise ({listed(codes)})."
    return refusal(what, "Only a quiz that draws one of them can be marked.", place)


def without_our_question(table: Table, students: Sequence[str]) -> list[Problem]:
    if not students:
        return []
    what = f"Attempts that drew no variant of this quiz are not marked: {listed(students)}."
    remedy = "Were other questions imported into the same pool? Mark those with their own quiz."
    return [Problem(Place(table.source), what, remedy)]
