"""The closed set of values that an answer can have."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any, TypeAlias

from grader.stats.numbers import Approximation, Number
from grader.stats.polynomials import CONSTANT, Polynomial


@dataclass(frozen=True)
class Formula:
    """An expression; or `subject = polynomial`; or, as an `equation`, `polynomial = 0`.

    Any non-zero multiple of an equation is the same equation.
    """

    polynomial: Polynomial
    subject: Polynomial | None = None
    equation: bool = False


Value: TypeAlias = Number | Formula


def parts(value: Value) -> Mapping[Any, Number]:
    """The numbers that a value is made of. One that is not listed is 0."""
    return value.polynomial.terms if isinstance(value, Formula) else {CONSTANT: value}


def with_parts(value: Value, changed: Mapping[Any, Number]) -> Value:
    """The same kind of value, with some of its `parts` changed."""
    if isinstance(value, Formula):
        return replace(value, polynomial=Polynomial({**parts(value), **changed}.items()))
    return changed[CONSTANT]


def is_exact(value: Value) -> bool:
    return not any(isinstance(number, Approximation) for number in parts(value).values())
