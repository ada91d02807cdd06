"""What a worked solution is made of. Mathematics is LaTeX until a page or a terminal wants it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import TypeAlias


@dataclass(frozen=True)
class Words:
    """A message of the catalogue. With its placeholders filled it is Markdown with `$…$` maths."""

    key: str
    values: Mapping[str, str] = field(default_factory=dict, hash=False)


@dataclass(frozen=True)
class Chain:
    """Things that are equal, as LaTeX. Each part after the first starts with its `=` or `\\approx`.

    A narrow page may break the line between any two parts.
    """

    parts: tuple[str, ...]


@dataclass(frozen=True)
class Grid:
    """A table of LaTeX cells. `totals`, if any, is a last row under the label `step.total`."""

    head: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]
    totals: tuple[str, ...] = ()


Block: TypeAlias = Words | Chain | Grid


@dataclass(frozen=True)
class Step:
    title: Words
    blocks: tuple[Block, ...]
