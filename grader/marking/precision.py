"""How close a typed value is to the value it should have. No float takes part."""

from enum import IntEnum

from grader.exercise.precision import FIGURES, Precision
from grader.notation.readings import Reading
from grader.stats.numbers import Number, as_rational
from grader.stats.rationals import (
    ONE,
    ZERO,
    Rational,
    decimal_places,
    magnitude,
    round_half_up,
    unit,
)
from grader.stats.values import Formula, Selection, Value, Vector, parts

ENDING_PLACES = 6  # a decimal that ends within these is known in full
CARRIED_PLACES = 2  # enough for a value that a slip has made unfriendly
DUST = unit(12)

_MAX_PLACES = 40
_SURE_FIGURES = 40


class Closeness(IntEnum):
    MISS = 0
    COARSE = 1
    MATCH = 2


def closeness(
    typed: Value, target: Value, precision: Precision, *, unfriendly: bool = False
) -> Closeness:
    """A formula is as close as its farthest coefficient."""
    if isinstance(typed, Number) and isinstance(target, Number):
        return of_numbers(typed, target, precision, unfriendly)
    if isinstance(typed, Selection):
        return Closeness.MISS if distance(typed, target) else Closeness.MATCH
    return max(
        _of_parts(typed, target, scale, precision, unfriendly) for scale in scales(typed, target)
    )


def scales(typed: Value, target: Value) -> list[Number]:
    """The multiples of the target that the student may have meant."""
    if isinstance(typed, Vector):
        return [ONE, -ONE]
    if not (isinstance(typed, Formula) and typed.equation):
        return [ONE]
    wanted = parts(target)
    ratios = [number / wanted[key] for key, number in parts(typed).items() if key in wanted]
    return list(dict.fromkeys([ONE, -ONE, *ratios]))


def distance(typed: Value, target: Value) -> Number:
    written, wanted = parts(typed), parts(target)
    gaps = []
    for scale in scales(typed, target):
        gap: Number = ZERO
        for key in written.keys() | wanted.keys():
            gap = gap + abs(written.get(key, ZERO) - wanted.get(key, ZERO) * scale)
        gaps.append(gap)
    return min(gaps)


def is_rounded_in_full(reading: Reading, target: Value) -> bool:
    """Whether each typed decimal is the target's own, rounded to just the digits that it shows."""
    wanted = parts(target)
    for key, number in parts(reading.value).items():
        error, places = abs(number - wanted.get(key, ZERO)), reading.places(number)
        if error and (places is None or error * 2 > unit(places)):
            return False
    return True


def _of_parts(
    typed: Value, target: Value, scale: Number, precision: Precision, unfriendly: bool
) -> Closeness:
    written, wanted = parts(typed), parts(target)
    worst = Closeness.MATCH
    for key in written.keys() | wanted.keys():
        number, goal = written.get(key, ZERO), wanted.get(key, ZERO) * scale
        # Who clears an equation of fractions does not round: 4801a is not 4800a scaled a little.
        is_whole = isinstance(number, Rational) and number.denominator == 1
        rule = Precision("exact") if is_whole and abs(scale) != ONE else precision
        worst = min(worst, of_numbers(number, goal, rule, unfriendly))
    return worst


def of_numbers(typed: Number, target: Number, precision: Precision, unfriendly: bool) -> Closeness:
    if typed == target:
        return Closeness.MATCH
    if precision.rule == "default" and _is_far(as_rational(typed), as_rational(target)):
        return Closeness.MISS
    typed = _without_dust(typed)
    error, size = _error(typed, target), abs(as_rational(target))
    dust = DUST * size if size else DUST
    if not error or (not _is_whole(typed) and error <= dust):
        return Closeness.MATCH
    amount = precision.amount or ZERO
    match precision.rule:
        case "exact":
            return Closeness.MISS
        case "absolute" | "relative":
            return Closeness.MATCH if error <= precision.slack(target) else Closeness.MISS
        case "decimals":
            return _to_places(typed, target, precision.rounding_places(target), amount > 0)
        case "figures" if size:
            return _to_places(typed, target, precision.rounding_places(target), amount > 1)
    if unfriendly and typed and _is_rounding(typed, error, CARRIED_PLACES):
        return Closeness.MATCH
    return _by_default(typed, target, error)


def _error(typed: Number, target: Number) -> Rational:
    """Irrational numbers are compared to 40 figures: their last few of 50 are rounding error."""
    return abs(_settled(typed) - _settled(target))


def _settled(number: Number) -> Rational:
    if isinstance(number, Rational):
        return number
    return round_half_up(number.nearby(), _SURE_FIGURES - magnitude(number.nearby()))


def _is_far(typed: Rational, target: Rational) -> bool:
    """Off by more than any default rule allows. Most comparisons end here, in whole numbers."""
    size = target.numerator * typed.denominator
    error = abs(typed.numerator * target.denominator - size)
    return error * 10 > abs(size) and error * 100 > typed.denominator * target.denominator


def _by_default(typed: Number, target: Number, error: Rational) -> Closeness:
    if not target or _is_whole(target):
        return Closeness.MISS
    first = magnitude(as_rational(target))
    full, coarse = max(FIGURES - 1 - first, 0), max(FIGURES - 2 - first, 0)
    if not isinstance(target, Rational) or decimal_places(target, ENDING_PLACES) is None:
        if error * 2 <= unit(full):
            return Closeness.MATCH
        return Closeness.COARSE if error * 2 <= unit(coarse) else Closeness.MISS
    if _is_rounding(typed, error, full):
        return Closeness.MATCH
    places = _places(typed)
    if places is None:
        return Closeness.MISS
    rounded_short = places <= coarse and error * 2 <= unit(coarse)
    cut_off = abs(typed) < abs(target) and error < unit(max(places, full))
    return Closeness.COARSE if rounded_short or cut_off else Closeness.MISS


def _to_places(typed: Number, target: Number, places: int, may_be_short: bool) -> Closeness:
    error = _error(typed, target)
    if error * 2 <= unit(places):
        return Closeness.MATCH
    if not typed or not isinstance(typed, Rational):
        return Closeness.MISS
    short = typed == round_half_up(typed, places - 1) and error * 2 <= unit(places - 1)
    one_off = abs(typed - round_half_up(as_rational(target), places)) <= unit(places)
    return Closeness.COARSE if (short and may_be_short) or one_off else Closeness.MISS


def _is_rounding(typed: Number, error: Rational, least_places: int) -> bool:
    """Trailing zeros may be left out, so 0.1 is a rounding of 0.1001 to three places."""
    places = _places(typed)
    return places is not None and error * 2 <= unit(max(places, least_places))


def figures(number: Number) -> int:
    """How many significant digits its decimal has, counting none of the zeros at its end."""
    places = _places(number)
    return _MAX_PLACES if places is None else magnitude(as_rational(number)) + 1 + places


def _places(number: Number) -> int | None:
    return decimal_places(number, _MAX_PLACES) if isinstance(number, Rational) else None


def _is_whole(number: Number) -> bool:
    return isinstance(number, Rational) and number.denominator == 1


def _without_dust(number: Number) -> Number:
    """A spreadsheet's 0.10700000000000001 is 0.107."""
    if not isinstance(number, Rational) or number.denominator < 10**9:
        return number
    clean = round_half_up(number, 8 - magnitude(number))
    return clean if abs(clean - number) <= DUST * abs(number) else number
