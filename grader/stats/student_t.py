"""Student's t distribution."""

from functools import lru_cache
from typing import Any

from mpmath.libmp import NoConvergence

from grader.stats.numbers import REALS, Approximation, Number, as_real
from grader.stats.rationals import HALF, ONE, ZERO, Undefined

MAX_DEGREES = 10**6
_WORKING_DIGITS = 25  # far more than any marking rule sees, and several times faster than 50


def two_sided_p(t: Number, degrees: Number) -> Number:
    """The chance that |T| is at least |t|."""
    _check(degrees)
    with REALS.workdps(_WORKING_DIGITS):
        return Approximation.of(_tails(as_real(t), as_real(degrees))) if t else ONE


@lru_cache(maxsize=256)
def quantile(probability: Number, degrees: Number) -> Number:
    _check(degrees)
    if not ZERO < probability < ONE:
        raise Undefined("a quantile needs a probability between 0 and 1")
    if probability == HALF:
        return ZERO
    with REALS.workdps(_WORKING_DIGITS):
        wanted, freedom = as_real(min(probability, ONE - probability) * 2), as_real(degrees)
        low, high = REALS.mpf(0), REALS.mpf(1)
        while _tails(high, freedom) > wanted:
            low, high = high, high * high + 1
        while high - low > high * 1e-18:
            middle = REALS.sqrt(low * high) if low else high / 2
            low, high = (middle, high) if _tails(middle, freedom) > wanted else (low, middle)
        return Approximation.of(high if probability > HALF else -high)


def _tails(t: Any, degrees: Any) -> Any:
    # Past this the tails are below anything that a student could type, and the series is slow.
    if degrees / 2 * REALS.log1p(t * t / degrees) > 700:
        return REALS.mpf(0)
    try:
        return REALS.betainc(degrees / 2, 0.5, 0, degrees / (degrees + t * t), regularized=True)
    except (NoConvergence, ValueError) as error:
        raise Undefined("the t distribution cannot be computed this far out") from error


def _check(degrees: Number) -> None:
    if not ONE <= degrees <= MAX_DEGREES:
        raise Undefined(f"the degrees of freedom must be from 1 to {MAX_DEGREES:,}")
