"""`results.json`: all that a later run, or a gradebook, needs to know of a marked class."""

import json
from collections.abc import Iterator, Mapping
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import PlainValidator, TypeAdapter, ValidationError

from grader.marking.marks import Mark, Ruling, Verdict
from grader.notation.writing import plain
from grader.problems import Place, refusal
from grader.results.open_answers import awaits_review, open_answers
from grader.results.record import (
    CodeDoubt,
    Copying,
    MarkedClass,
    MarkedStudent,
    QuizStamp,
    exact_points,
)
from grader.results.rulings import Case, Rulings
from grader.results.source import Source
from grader.sheets.json_lines import json_lines
from grader.stats.rationals import Rational

FORMAT = 1
KIND = "grader results"


def _parse_points(text: object) -> Rational:
    if isinstance(text, str):
        above, _, below = text.partition("/")
        whole, _, decimals = above.partition(".")
        if (whole + decimals + below).isdecimal() and int(below or 1):
            return Rational(int(whole + decimals), 10 ** len(decimals) * int(below or 1))
    raise ValueError("points are text, such as 7, 7.5 or 1/3")


Points = Annotated[Rational, PlainValidator(_parse_points)]


@dataclass(frozen=True, slots=True)
class StoredMark:
    typed: str
    read: str | None
    verdict: Verdict
    points: Points
    max_points: Points
    mistakes: tuple[str, ...]
    open: bool
    reason: str | None
    note: str


@dataclass(frozen=True, slots=True)
class StoredStudent:
    student: str
    identities: dict[str, str]
    attempt: str | None
    variant: str | None
    points: Points
    max_points: Points
    to_review: int
    page: str
    answers: dict[str, StoredMark]
    code_doubt: CodeDoubt | None = None
    copying: Copying | None = None

    @property
    def awaits_code(self) -> bool:
        return bool(self.code_doubt) and any(mark.open for mark in self.answers.values())


@dataclass(frozen=True, slots=True)
class StoredRuling:
    student: str
    answer: str
    typed: str
    read_as: str | None
    points: Points | None
    note: str
    variant: str = ""


@dataclass(frozen=True)
class StoredResults:
    """`files` has a checksum for each file that we wrote; the rest are the instructor's."""

    format: Literal[1]
    title: str
    language: str
    answers: tuple[str, ...]
    absent: tuple[str, ...]
    rulings: list[StoredRuling]
    students: list[StoredStudent]
    files: dict[str, int]
    absent_identities: dict[str, dict[str, str]] = field(default_factory=dict)
    quiz: QuizStamp | None = None
    sources: tuple[Source, ...] = ()

    def made_rulings(self) -> dict[Case, Ruling]:
        return {
            Case(one.student, one.answer, one.typed, one.variant): Ruling(
                one.read_as, one.points, one.note
            )
            for one in self.rulings
        }


@dataclass(frozen=True)
class _Stamp:
    kind: str
    format: int


def load_results(path: Path) -> StoredResults:
    data, place = path.read_bytes().removeprefix(b"\xef\xbb\xbf"), Place(str(path))
    remedy = (
        "Restore it from a backup, or mark into a new folder, "
        f"with `--rulings {path.with_name('review.xlsx')}` to keep your rulings."
    )
    try:
        stamp = TypeAdapter(_Stamp).validate_json(data)
        if stamp.kind != KIND:
            raise refusal("This file is not grader's.", "Choose another folder with `-o`.", place)
        if stamp.format > FORMAT:
            what = f"These results have format {stamp.format}, from a newer grader."
            raise refusal(what, "Upgrade grader to open them.", place)
        return TypeAdapter(StoredResults).validate_json(data)
    except ValidationError as error:
        first = error.errors()[0]
        detail = ": ".join(filter(None, [".".join(map(str, first["loc"])), first["msg"]]))
        what = f"This file is damaged, or is not grader's ({detail})."
        raise refusal(what, remedy, place) from error


def store_results(
    path: Path, marked: MarkedClass, rulings: Rulings, files: Mapping[str, int]
) -> None:
    head = {
        "kind": KIND,
        "format": FORMAT,
        "title": marked.title,
        "language": marked.language,
        "answers": marked.answer_ids,
        "quiz": marked.quiz and asdict(marked.quiz),
        "sources": list(map(asdict, marked.sources)),
        "absent": marked.absent,
        "absent_identities": marked.absent_identities,
        "rulings": [_ruling(case, ruling) for case, ruling in rulings.made.items()],
        "files": files,
    }
    with path.open("w", encoding="utf-8", newline="\n") as file:
        file.writelines(
            json_lines(head, "students", map(_student, marked.students), only_ascii=False)
        )


def _ruling(case: Case, ruling: Ruling) -> dict[str, Any]:
    points = None if ruling.points is None else exact_points(ruling.points)
    return case._asdict() | {"read_as": ruling.read_as, "points": points, "note": ruling.note}


def _student(student: MarkedStudent) -> dict[str, Any]:
    return {
        "student": student.student,
        "identities": student.submission.identities,
        "attempt": student.submission.attempt,
        "variant": student.submission.variant,
        "code_doubt": student.submission.code_doubt and asdict(student.submission.code_doubt),
        "copying": student.copying and asdict(student.copying),
        "points": exact_points(student.paper.points),
        "max_points": exact_points(student.paper.max_points),
        "to_review": len(open_answers(student)),
        "page": student.page,
        "answers": {name: _mark(mark) for name, mark in student.paper.marks.items()},
    }


def _mark(mark: Mark) -> dict[str, Any]:
    return {
        "typed": mark.typed,
        "read": None if mark.read is None else plain(mark.read),
        "verdict": mark.verdict,
        "points": exact_points(mark.points),
        "max_points": exact_points(mark.max_points),
        "mistakes": list(dict.fromkeys(mistake.id for mistake in mark.mistakes)),
        "open": awaits_review(mark),
        "reason": mark.reason,
        "note": mark.ruling.note if mark.ruling else "",
    }


def printed_json(marked: MarkedClass) -> Iterator[str]:
    """What `--json` prints: the stored students with points as numbers, in ASCII for any locale."""
    return json_lines(
        {"absent": marked.absent}, "students", map(_printed, marked.students), only_ascii=True
    )


def _printed(student: MarkedStudent) -> dict[str, Any]:
    entry = _student(student)
    del entry["page"]
    for scored in (entry, *entry["answers"].values()):
        for key in ("points", "max_points"):
            above, _, below = scored[key].partition("/")
            scored[key] = int(above) / int(below) if below else json.loads(above)
    return entry
