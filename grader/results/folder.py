"""The results folder: ours to replace, but for what the instructor has put or changed in it."""

import os
import zlib
from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import count
from pathlib import Path

from grader.problems import InputError, Place, Problem, refusal
from grader.results.grades import write_grades
from grader.results.page_names import FEEDBACK_FOLDER
from grader.results.record import MarkedClass
from grader.results.review import write_review
from grader.results.rulings import Rulings
from grader.results.stored import StoredResults, load_results, store_results
from grader.sheets.saving import carry_over, flush, restore_folder, whole_folder
from grader.stats.rationals import Rational

RECORD = "results.json"
GRADES = "grades.csv"
REVIEW = "review.xlsx"
REPORT = "report.html"
BOOKLET = "feedback.html"
EARLIER_REVIEWS = "earlier-reviews"
DESKTOP_LITTER = {".DS_Store", "Thumbs.db", "desktop.ini"}


@dataclass(frozen=True)
class Draft:
    path: Path
    checksums: dict[str, int]

    def add(self, name: str, pieces: Iterable[str]) -> None:
        checksum = 0
        with (self.path / name).open("xb") as file:
            for piece in map(str.encode, pieces):
                file.write(piece)
                checksum = zlib.crc32(piece, checksum)
        self.checksums[name] = checksum


@dataclass(frozen=True)
class ResultsFolder:
    """`earlier` is None for a new folder. `review_checksum` is of the sheet as it was found."""

    path: Path
    earlier: StoredResults | None
    review_checksum: int | None

    @contextmanager
    def replacing(
        self,
        marked: MarkedClass,
        rulings: Rulings,
        worth: Mapping[str, Rational],
        notices: list[Problem],
    ) -> Iterator[Draft]:
        """Add the pages in the block. `notices` gains each file that had to make way for ours."""
        with whole_folder(self.path) as path:
            (path / FEEDBACK_FOLDER).mkdir()
            write_grades(path / GRADES, marked)
            write_review(path / REVIEW, marked, rulings, worth)
            draft = Draft(path, {name: _checksum(path / name) for name in (GRADES, REVIEW)})
            yield draft
            store_results(path / RECORD, marked, rulings, draft.checksums)
            for name in (RECORD, REVIEW, GRADES):
                flush(path / name)
            notices += self._keep_instructors_files(path)
            if _checksum_if_there(self.path / REVIEW) != self.review_checksum:
                what = "This sheet was saved while the class was being marked."
                raise refusal(what, "Run the command again.", Place(str(self.path / REVIEW)))

    def _keep_instructors_files(self, draft: Path) -> list[Problem]:
        ours = self.earlier.files if self.earlier else {}
        moved = []
        for source in _contents(self.path):
            name = source.relative_to(self.path).as_posix()
            if source.is_dir() and not source.is_symlink():
                (draft / name).mkdir(exist_ok=True)
                continue
            if name == RECORD or (name in ours and ours[name] == _checksum_if_there(source)):
                continue
            if name == REVIEW:
                # Its rulings are in the new sheet, but not a column or a sheet that was added.
                carry_over(source, _free_name(draft / EARLIER_REVIEWS / REVIEW, source))
                continue
            kept = _free_name(draft / name, source) if name in ours else draft / name
            kept = _free_name(kept, source) if os.path.lexists(kept) else kept
            carry_over(source, kept)
            if kept != draft / name:
                moved.append(Problem(Place(str(source)), f"Your version is now {kept.name}."))
        return moved

    def check_exercise(self, title: str, answer_ids: Iterable[str]) -> None:
        """A new title or a new answer is an edit; both at once is another exercise."""
        earlier = self.earlier
        if earlier and earlier.quiz:
            raise self._taken(f"a quiz, `{earlier.title}`")
        if earlier and earlier.title != title and set(earlier.answers) != set(answer_ids):
            raise self._taken(f"another exercise, `{earlier.title}`")

    def check_quiz(self, fingerprint: str, roster: Collection[str]) -> None:
        """One seed gives two sections the same variants, so the roster counts too."""
        if (earlier := self.earlier) is None:
            return
        if earlier.quiz is None:
            raise self._taken(f"an exercise with no quiz, `{earlier.title}`")
        known = {*earlier.absent, *(old.student for old in earlier.students)}
        strangers = earlier.quiz.has_roster and roster and known.isdisjoint(roster)
        if earlier.quiz.fingerprint != fingerprint or strangers:
            raise self._taken(f"another quiz, `{earlier.title}`")

    def _taken(self, by: str) -> InputError:
        what = f"This folder holds the results of {by}."
        return refusal(what, "Choose another with `-o`.", Place(str(self.path)))


def open_results_folder(path: Path) -> ResultsFolder:
    """A folder of earlier results, an empty one, or a name that is free. Nothing else."""
    restore_folder(path)
    if (path / RECORD).is_file():
        return ResultsFolder(path, load_results(path / RECORD), _checksum_if_there(path / REVIEW))
    if path.exists() and not (path.is_dir() and {p.name for p in path.iterdir()} <= DESKTOP_LITTER):
        what = f"This is not a folder of results: it has no {RECORD}, so it is left as it is."
        raise refusal(what, "Choose a new or empty folder with `-o`.", Place(str(path)))
    return ResultsFolder(path, None, None)


def _contents(folder: Path) -> Iterator[Path]:
    """Unlike a glob, this raises where it cannot look, so nothing unseen is thrown away."""
    for entry in sorted(folder.iterdir()) if folder.exists() else ():
        yield entry
        if entry.is_dir() and not entry.is_symlink():
            yield from _contents(entry)


def _free_name(wanted: Path, source: Path) -> Path:
    """A name that neither the draft nor the old folder has in use."""
    names = (f"{wanted.stem}.yours-{number}{wanted.suffix}" for number in count(1))
    return next(
        wanted.with_name(name)
        for name in names
        if not os.path.lexists(wanted.with_name(name)) and not source.with_name(name).exists()
    )


def _checksum(path: Path) -> int:
    checksum = 0
    with path.open("rb") as file:
        while block := file.read(2**20):
            checksum = zlib.crc32(block, checksum)
    return checksum


def _checksum_if_there(path: Path) -> int | None:
    return _checksum(path) if path.is_file() else None
