"""Where an exercise comes from: a path, or YAML text."""

from collections.abc import Iterator
from contextlib import contextmanager
from os import PathLike
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TypeAlias

from grader.exercise.document import read_document
from grader.problems import Problems

AnyPath: TypeAlias = str | PathLike[str]

TEXT = "<text>"
_FOLDER_PREFIX = "grader-text-"


def optional_path(path: AnyPath | None) -> Path | None:
    return None if path is None else Path(path)


@contextmanager
def as_file(source: bytes) -> Iterator[Path]:
    with TemporaryDirectory(prefix=_FOLDER_PREFIX) as folder:
        path = Path(folder, "exercise.yaml")
        path.write_bytes(source)
        yield path


def is_text(file: str | Path) -> bool:
    """Whether this is the passing file of `as_file`, whose name means nothing to the caller."""
    return Path(file).parent.name.startswith(_FOLDER_PREFIX)


def named_table(path: Path) -> Path | None:
    """Text has no folder of its own, so its `table.file` is sought from the working directory."""
    match read_document(path, Problems()).tree:
        case {"table": {"file": str(name)}} if name:
            return Path(name.replace("\\", "/")).absolute()
    return None
