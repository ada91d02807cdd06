"""Make a quiz, or add variants to one."""

import re
import secrets
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import repeat
from pathlib import Path
from urllib.parse import unquote

from grader.exercise.keys import keys_as_json
from grader.exercise.loading import load_exercise
from grader.exercise.model import Exercise, Numbers
from grader.exercise.texts import all_texts
from grader.exercise.version import Version
from grader.jobs.progress import Progress, unseen
from grader.problems import Place, refusal
from grader.prose.pictures import MEDIA_TYPES
from grader.quiz.codes import new_codes
from grader.quiz.data_files import checksum, issued_csv
from grader.quiz.drawing import Drawer, Tally
from grader.quiz.folder import EXERCISE, RECORD, open_quiz, write_record
from grader.quiz.proposal import propose_vary
from grader.quiz.record import MAX_VARIANTS, Quiz, Student, Variant
from grader.sheets.saving import alone_in, restore_folder, whole_file, whole_folder

_PICTURE = re.compile(r"(?:\]\(|\]:)\s*(?:<([^<>]+)>|([^\s)]+))")  # inline, or by reference


@dataclass(frozen=True)
class Issued:
    """`tally` is None where nothing was drawn."""

    quiz: Quiz
    added: tuple[Variant, ...]
    tally: Tally | None


def make_quiz(
    source: str | Path,
    output: Path,
    *,
    count: int | None = None,
    roster: Sequence[Student] = (),
    seed: str | int | None = None,
    data: Path | None = None,
    progress: Progress = unseen,
) -> Issued:
    """With neither `count` nor `roster`, the quiz has the written numbers."""
    exercise = load_exercise(source, data)
    _check_free(output)
    copied = f"source/table{exercise.data_file.suffix}" if exercise.data_file else None
    seed = secrets.token_hex(12) if seed is None else str(seed)
    quiz = Quiz(output, exercise, seed, tuple(exercise.answers), (), copied)
    _check_count(quiz, count, roster)
    with whole_folder(output) as draft:
        _put(draft / EXERCISE, exercise.source)
        files = _pictures(exercise)
        if copied and exercise.data_file:
            files[copied] = exercise.data_file
        for name, path in files.items():
            _put(draft / name, path.read_bytes())
        issued = _issue(quiz, draft, count, roster, progress)
        write_record(issued.quiz, draft)
        _check_free(output)
    return issued


def add_to_quiz(
    path: Path,
    *,
    count: int | None = None,
    roster: Sequence[Student] = (),
    progress: Progress = unseen,
) -> Issued:
    """Students who already have a variant keep it, and nobody else's changes."""
    if not count and not roster:
        remedy = "Give `-n` or `--roster` to add variants to it."
        raise refusal("This is a quiz already.", remedy, Place(str(path)))
    with alone_in(path):
        quiz = open_quiz(path)
        late = [student for student in roster if student.id not in quiz.by_student]
        if roster and not late:
            return Issued(quiz, (), None)
        _check_count(quiz, count, late)
        issued = _issue(quiz, path, count, late, progress)
        # Data files come first and the record last, so a kill leaves the quiz as it was.
        write_record(issued.quiz, path)
    return issued


def _check_free(output: Path) -> None:
    restore_folder(output)
    if output.exists() and not (output.is_dir() and not any(output.iterdir())):
        remedy = "Choose another name."
        if (output / RECORD).exists():
            remedy = (
                f"To add variants to it, run `grader quiz {output} -n 5`; or choose another name."
            )
        raise refusal("This exists already, and is never written over.", remedy, Place(str(output)))


def _check_count(quiz: Quiz, count: int | None, roster: Sequence[Student]) -> None:
    if count is not None and (roster or count < 1):
        raise refusal("Give either a roster or a number of variants from 1 up.")
    total = len(quiz.variants) + (count or len(roster))
    if total > MAX_VARIANTS:
        raise refusal(f"A quiz may have {MAX_VARIANTS:,} variants.", "Ask for fewer.")
    if count and total > 1 and not quiz.exercise.variation.varies:
        remedy = (
            f"Add a block such as this, which fits its numbers:\n\n{propose_vary(quiz.exercise)}"
        )
        what = "This exercise has no `vary`, so it has only one variant."
        raise refusal(what, remedy, Place(str(quiz.exercise.path)))


def _issue(
    quiz: Quiz, folder: Path, count: int | None, roster: Sequence[Student], progress: Progress
) -> Issued:
    exercise, wanted, tally = quiz.exercise, count or len(roster) or 1, None
    versions: Iterable[Version] = repeat(Version(exercise), wanted)
    if exercise.variation.varies and (count or roster):
        drawer = Drawer(exercise, quiz.seed, map(quiz.version, quiz.by_code))
        versions, tally = drawer.draw(wanted), drawer.tally
    # A course may use one seed all term, and a code must still tell which quiz it is from.
    codes = new_codes(f"{quiz.seed} {exercise.title.source} {quiz.boxes}", quiz.by_code)
    checksums, added = dict(quiz.checksums), []
    shared_data = None
    for at, version in enumerate(progress(versions, wanted, "Drawing")):
        code, numbers, data = next(codes), version.numbers, None
        if exercise.data_file:
            data = shared_data or f"data/{code}.csv"
            if data not in checksums:
                checksums[data] = _put(folder / data, issued_csv(numbers.table))
            shared_data = data if numbers.table == exercise.written.table else None
            numbers = Numbers(numbers.given, {})
        student = roster[at] if roster else None
        added.append(Variant(code, student, numbers, data, keys_as_json(version)))
    grown = replace(quiz, variants=(*quiz.variants, *added), checksums=checksums)
    return Issued(grown, tuple(added), tally)


def _put(path: Path, data: bytes) -> str:
    with whole_file(path) as draft:
        draft.write_bytes(data)
    return checksum(data)


def _pictures(exercise: Exercise) -> dict[str, Path]:
    """The pictures beside the exercise that its texts may show, by their relative paths."""
    folder = exercise.path.parent.resolve()
    addresses = _PICTURE.findall("\n".join(text.source for text in all_texts(exercise)))
    paths = ((folder / unquote(bracketed or bare)).resolve() for bracketed, bare in addresses)
    return {
        path.relative_to(folder).as_posix(): path
        for path in paths
        if path.is_relative_to(folder) and path.suffix.lower() in MEDIA_TYPES and path.is_file()
    }
