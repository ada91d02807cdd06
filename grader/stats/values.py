"""The closed set of values that an answer can have."""

from dataclasses import dataclass
from typing import TypeAlias

from grader.stats.numbers import Number
from grader.stats.polynomials import Polynomial


@dataclass(frozen=True)
class Formula:
    """An expression; or `subject = polynomial`; or, as an `equation`, `polynomial = 0`.

    Any non-zero multiple of an equation is the same equation.
    """

    polynomial: Polynomial
    subject: Polynomial | None = None
    equation: bool = False


Value: TypeAlias = Number | Formula
