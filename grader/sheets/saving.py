"""Write a file or a folder whole or not at all: a kill or a full disk leaves the old one."""

import os
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from grader.problems import Place, refusal

LOCK_SECONDS = 30


@contextmanager
def whole_file(path: Path) -> Iterator[Path]:
    """Write to the path that this yields; it becomes `path` when the block ends well."""
    target = path.resolve()
    target.parent.mkdir(parents=True, exist_ok=True)
    draft = target.with_name(f".{target.stem}.{os.getpid()}.draft{target.suffix}")
    try:
        yield draft
        flush(draft)
        if target.is_file():
            shutil.copymode(target, draft)
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)


@contextmanager
def whole_folder(path: Path) -> Iterator[Path]:
    """Fill the empty folder that this yields; it takes the place of `path` when the block ends.

    All that `path` held goes, so the caller checks whose it is and uses `carry_over`.
    """
    target = path.resolve()
    if Path.cwd().is_relative_to(target):
        what = "This folder cannot be replaced while you are working inside it."
        raise refusal(what, "Run the command from the folder above it.", Place(str(path)))
    restore_folder(target)
    if target.exists() and not os.access(target, os.W_OK):
        raise refusal("This folder is read-only.", "Allow writing to it.", Place(str(path)))
    target.parent.mkdir(parents=True, exist_ok=True)
    _discard_drafts(target)
    draft = _beside(target, f"draft-{os.getpid()}")
    draft.mkdir()
    try:
        if target.exists():
            shutil.copymode(target, draft)
        # A second run discards this draft. What is written after that must not be swapped in.
        (draft / ".intact").touch()
        yield draft
        (draft / ".intact").unlink()
        _swap(draft, target)
    finally:
        shutil.rmtree(draft, ignore_errors=True)


@contextmanager
def alone_in(folder: Path) -> Iterator[None]:
    """Keep a second command out while this one changes the folder.

    SQLite's lock works on every system, and ends with the process however that ends.
    """
    path = folder / ".lock"
    path.touch()
    with closing(sqlite3.connect(path, timeout=LOCK_SECONDS)) as lock:
        try:
            lock.execute("BEGIN EXCLUSIVE")
        except sqlite3.Error as error:
            what = f"This folder cannot be changed just now ({error})."
            raise refusal(what, "Let the other command finish.", Place(str(folder))) from error
        yield


def restore_folder(path: Path) -> None:
    """Undo a replacement that was killed half-way. Call it before reading such a folder."""
    target = path.resolve()
    if target.name and not target.exists() and _beside(target, "previous").is_dir():
        _beside(target, "previous").rename(target)


def carry_over(source: Path, destination: Path) -> None:
    """Put a file of the old folder into its draft, leaving the old folder whole."""
    destination.parent.mkdir(parents=True, exist_ok=True)
    try:
        # A link is the same file, so it costs no space and an editor's open copy stays good.
        os.link(source, destination, follow_symlinks=False)
    except (OSError, NotImplementedError):
        shutil.copy2(source, destination, follow_symlinks=False)


def flush(path: Path) -> None:
    """Make a file outlast a power cut."""
    with path.open("rb+") as file:
        os.fsync(file.fileno())


def _swap(draft: Path, target: Path) -> None:
    previous = _beside(target, "previous")
    shutil.rmtree(previous, ignore_errors=True)
    try:
        if target.exists():
            target.rename(previous)
        draft.rename(target)
    finally:
        restore_folder(target)
    _discard(previous, target)


def _discard_drafts(target: Path) -> None:
    for stale in list(target.parent.iterdir()):
        if stale.name.startswith(_beside(target, "draft-").name):
            _discard(stale, target)


def _discard(folder: Path, target: Path) -> None:
    """Rename it first, so that nothing half deleted is ever restored or swapped in."""
    rubbish = _beside(target, "draft-discarded")
    if folder != rubbish and folder.exists():
        shutil.rmtree(rubbish, ignore_errors=True)
        folder.rename(rubbish)
    shutil.rmtree(rubbish, ignore_errors=True)


def _beside(target: Path, role: str) -> Path:
    return target.with_name(f".{target.name}.grader-{role}")
