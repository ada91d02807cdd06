"""A quiz folder: `exercise.yaml`, any data and pictures, and `quiz.json`."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import Field, PlainValidator, TypeAdapter, ValidationError

from grader.exercise.loading import load_exercise
from grader.exercise.model import Cells, Exercise, Numbers
from grader.exercise.schema import number
from grader.problems import Place, Problems, did_you_mean, refusal
from grader.quiz import codes
from grader.quiz.data_files import RESTORE, checksum, exact_cell
from grader.quiz.record import Quiz, Student, Variant
from grader.sheets.json_lines import json_lines
from grader.sheets.saving import restore_folder, whole_file
from grader.stats.columns import Column
from grader.stats.rationals import Rational

FORMAT = 1
KIND = "grader quiz"
RECORD = "quiz.json"
EXERCISE = "exercise.yaml"

_Exact = Annotated[Rational, PlainValidator(number)]
_Inside = Annotated[str, Field(pattern=r"^(data|source)/[^/\\:]*[^/\\:.]$")]


@dataclass(frozen=True)
class _Stamp:
    kind: str
    format: int


@dataclass(frozen=True)
class _StoredVariant:
    code: Annotated[str, Field(pattern=f"^{codes.PATTERN}$")]
    student: str | None
    identities: dict[str, str]
    given: dict[str, _Exact]
    table: dict[str, list[str]] | None
    data: _Inside | None
    answers: dict[str, dict[str, Any]]


@dataclass(frozen=True)
class _StoredQuiz:
    format: Literal[1]
    seed: str
    boxes: tuple[str, ...]
    text_columns: tuple[str, ...]
    source: _Inside | None
    checksums: dict[str, str]
    variants: Annotated[list[_StoredVariant], Field(min_length=1)]
    seal: str


def is_quiz(path: str | Path) -> bool:
    """Whether a command's argument names a quiz, whole or damaged, and not an exercise."""
    restore_folder(path := Path(path))
    return path.is_dir() and ((path / RECORD).exists() or (path / EXERCISE).exists())


def open_quiz(path: Path) -> Quiz:
    if not is_quiz(path):
        remedy = "Make one with `grader quiz EXERCISE -n 30 -o QUIZ`."
        raise refusal("This is not a quiz folder.", remedy, Place(str(path)))
    for name in (RECORD, EXERCISE):
        if not (path / name).is_file():
            raise refusal("This file of the quiz is missing.", RESTORE, Place(str(path / name)))
    stored = _read_record(path / RECORD)
    exercise = load_exercise(path / EXERCISE, path / stored.source if stored.source else None)
    variants = tuple(_variant(each, stored.text_columns) for each in stored.variants)
    quiz = Quiz(
        path, exercise, stored.seed, stored.boxes, variants, stored.source, stored.checksums
    )
    _check_exercise(quiz, exercise)
    return quiz


def _read_record(path: Path) -> _StoredQuiz:
    place = Place(str(path))
    try:
        tree = json.loads(path.read_bytes())
        stamp = TypeAdapter(_Stamp).validate_python(tree)
        if stamp.kind == KIND and stamp.format > FORMAT:
            what = f"This quiz has format {stamp.format}, from a newer grader."
            raise refusal(what, "Upgrade grader to open it.", place)
        stored = TypeAdapter(_StoredQuiz).validate_python(tree)
    except ValidationError as error:
        where = ".".join(map(str, error.errors()[0]["loc"])) or "its start"
        raise refusal(f"This file is damaged, at {where}.", RESTORE, place) from error
    except (ValueError, RecursionError) as error:
        raise refusal("This file is damaged: it is not JSON.", RESTORE, place) from error
    if stored.seal != _seal(tree):
        what = "This file is damaged: its numbers are not those that were issued."
        raise refusal(what, f"{RESTORE} To regrade, edit {EXERCISE} and not this file.", place)
    return stored


def _seal(tree: dict[str, Any]) -> str:
    """A changed digit would mark a student on numbers that they never saw.

    Students are left out of it, so that a misspelt id or name can be mended by hand.
    """
    issued = [
        [each[key] for key in ("code", "given", "table", "data")] for each in tree["variants"]
    ]
    return checksum(json.dumps([tree["boxes"], tree["checksums"], issued], sort_keys=True).encode())


def _variant(stored: _StoredVariant, text_columns: tuple[str, ...]) -> Variant:
    table: dict[str, Cells] = {
        name: tuple(cells) if name in text_columns else Column(map(number, cells))
        for name, cells in (stored.table or {}).items()
    }
    student = None if stored.student is None else Student(stored.student, stored.identities)
    return Variant(stored.code, student, Numbers(stored.given, table), stored.data, stored.answers)


def _check_exercise(quiz: Quiz, exercise: Exercise) -> None:
    """An edit may change the keys, but not the boxes or the table that students had."""
    problems, place = Problems(), Place(str(exercise.path))
    added = [id for id in exercise.answers if id not in quiz.boxes]
    removed = [id for id in quiz.boxes if id not in exercise.answers]
    for id in removed:
        guess = did_you_mean(id, added).replace("Did you mean", "Was it renamed")
        remedy = f"{guess} Put it back; `void: true` takes it out of the total.".strip()
        problems.add(place, f"Students had a box `{id}`, which the exercise now lacks.", remedy)
    for id in () if removed else added:
        what = f"Students had no box `{id}`."
        problems.add(exercise.answers[id].place, what, "Remove it, or make a new quiz.")
    issued = quiz.variants[0].numbers.table
    rows = {len(cells) for cells in issued.values()}
    for name, cells in exercise.written.table.items() if issued else ():
        fits = type(issued[name]) is type(cells) if name in issued else rows == {len(cells)}
        if not fits:
            what = f"The column `{name}` does not fit the table that students had."
            problems.add(place, what, "Undo that change, or make a new quiz.")
    problems.raise_any()


def write_record(quiz: Quiz, folder: Path) -> None:
    table = quiz.exercise.written.table
    head: dict[str, Any] = {
        "kind": KIND,
        "format": FORMAT,
        "seed": quiz.seed,
        "boxes": quiz.boxes,
        "text_columns": [name for name, cells in table.items() if not isinstance(cells, Column)],
        "source": quiz.source,
        "checksums": quiz.checksums,
    }
    variants = [
        variant_json(each) | {"identities": each.student.identities if each.student else {}}
        for each in quiz.variants
    ]
    head["seal"] = _seal(head | {"variants": variants})
    with (
        whole_file(folder / RECORD) as draft,
        draft.open("w", encoding="utf-8", newline="\n") as file,
    ):
        file.writelines(json_lines(head, "variants", variants, only_ascii=False))


def variant_json(variant: Variant) -> dict[str, Any]:
    table = {name: list(map(exact_cell, cells)) for name, cells in variant.numbers.table.items()}
    return {
        "code": variant.code,
        "student": variant.student.id if variant.student else None,
        "given": {name: exact_cell(value) for name, value in variant.numbers.given.items()},
        "table": None if variant.data else table,
        "data": variant.data,
        "answers": variant.keys,
    }
