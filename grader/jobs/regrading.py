"""A quiz's exercise as it stands now, set against what was issued."""

import json
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from hashlib import sha256
from math import isclose
from typing import Any

from grader.exercise.model import Numbers
from grader.exercise.version import defined_value
from grader.jobs.progress import Progress
from grader.marking.boxes import boxes
from grader.marking.precision import distance
from grader.notation.reading import read
from grader.notation.readings import Box, Unreadable
from grader.notation.writing import brief, exact_text
from grader.problems import Place, Problem, Problems
from grader.quiz.data_files import exact_cell
from grader.quiz.folder import EXERCISE, variant_json
from grader.quiz.record import Quiz
from grader.results.keys import QuizKeys, near
from grader.results.record import QuizStamp
from grader.stats.numbers import Number
from grader.stats.values import Value, Vector

SAME_WITHIN = 1e-9  # for a key that has no exact form
SAMPLE = 20  # variants, enough to see which numbers differ between them


@dataclass(frozen=True)
class ChangedKey:
    """An answer whose key differs from the issued one on `variants`; the texts are the first's."""

    answer: str
    variants: tuple[str, ...]
    issued: str
    now: str


def current_keys(quiz: Quiz, progress: Progress) -> QuizKeys:
    keys: dict[str, dict[str, Value]] = {}
    problems = Problems()
    for code in progress(quiz.by_code, len(quiz.variants), "Solving"):
        values, keys[code] = quiz.version(code).values, {}
        for id, answer in quiz.exercise.answers.items():
            try:
                keys[code][id] = values(answer.quantity)
            except ArithmeticError:
                with problems.at(answer.place):
                    defined_value(values, answer.quantity, f"On variant {code}, `{id}`")
        problems.raise_any()
    return QuizKeys(keys)


def changed_keys(quiz: Quiz, keys: QuizKeys) -> list[ChangedKey]:
    changed = []
    for id in quiz.boxes:
        box = boxes(quiz.exercise)[id]
        variants = [
            each
            for each in quiz.variants
            if not _is_as_issued(keys.by_code[each.code][id], each.keys[id], box)
        ]
        if variants:
            issued, now = variants[0].keys[id], keys.by_code[variants[0].code][id]
            codes = tuple(each.code for each in variants)
            changed.append(
                ChangedKey(id, codes, str(issued["exact"] or issued["value"]), brief(now))
            )
    return changed


def _is_as_issued(key: Value, issued: Mapping[str, Any], box: Box) -> bool:
    if (text := issued["exact"]) is not None:
        if text == exact_text(key):
            return True
        readings = read(text, box)
        if not isinstance(readings, Unreadable) and readings and exact_text(key) is not None:
            return any(not distance(each.value, key) for each in readings)
    if isinstance(key, Number | Vector):
        now = list(map(near, key.cells if isinstance(key, Vector) else [key]))
        then = issued["value"] if isinstance(issued["value"], list) else [issued["value"]]
        return len(now) == len(then) and all(
            isinstance(old, int | float) and isclose(old, new, rel_tol=SAME_WITHIN)
            for old, new in zip(then, now, strict=True)
        )
    # Nothing was recorded of a formula with no exact form.
    return text is None and exact_text(key) is None


def stamp_of(quiz: Quiz, earlier: QuizStamp | None) -> QuizStamp:
    """The first variant tells a quiz from any other, and stays when late students are added."""
    first = variant_json(quiz.variants[0]) | {"student": None}
    written = earlier.written if earlier else _fingerprints(quiz.exercise.written)
    return QuizStamp(_fingerprint([quiz.seed, first]), bool(quiz.by_student), written)


def ignored_edits(quiz: Quiz, stamp: QuizStamp) -> Iterator[Problem]:
    """Where all had the same numbers, those were the written ones; of the rest, the stamp knows."""
    first, written = quiz.variants[0], _fingerprints(quiz.exercise.written)
    issued = _fingerprints(quiz.version(first.code).numbers)
    others = [_fingerprints(quiz.version(each.code).numbers) for each in quiz.variants[1:SAMPLE]]
    varied = {each.datum.name for each in quiz.exercise.variation.ranges}
    for name, now in written.items():
        was_drawn = any(other[name] != issued[name] for other in others)
        was_drawn |= bool(others or quiz.by_student) and name in varied
        if now != (stamp.written.get(name, now) if was_drawn else issued[name]):
            what = f"`{name}` is not as it was issued. That is ignored: students' numbers stand."
            remedy = "To change a key, edit the answer's `is`, or give it `accept` or `void`."
            yield Problem(Place(str(quiz.path / EXERCISE)), what, remedy)


def _fingerprints(numbers: Numbers) -> dict[str, str]:
    given = {name: [value] for name, value in numbers.given.items()}
    return {
        name: _fingerprint(list(map(exact_cell, cells)))
        for name, cells in {**given, **numbers.table}.items()
    }


def _fingerprint(tree: object) -> str:
    return sha256(json.dumps(tree, sort_keys=True).encode()).hexdigest()[:16]
