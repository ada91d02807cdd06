"""A `vary` block fitted to an exercise's own table."""

import re
from functools import reduce
from itertools import pairwise
from math import gcd, lcm

from grader.exercise.model import Exercise
from grader.notation.writing import plain, rounded
from grader.quantities.model import column_name
from grader.quantities.residuals import ErrorVariance
from grader.stats.columns import Column
from grader.stats.numbers import Number, as_rational, sqrt
from grader.stats.rationals import ONE, Rational, magnitude, round_half_up, unit

MOST_FREE_ROWS = 6  # with more, cells drawn freely show no trend, and friendly fits are very rare
LEAST_STEPS = 12


def propose_vary(exercise: Exercise) -> str:
    """YAML to add to the exercise."""
    table = exercise.written.table
    rows = max(map(len, table.values()), default=0)
    if exercise.data_file:
        return f"vary:\n  rows: {max(rows * 3 // 4, 1)}\nfriendly: no\n"
    columns = {name: _exact(cells) for name, cells in table.items() if isinstance(cells, Column)}
    ranges = {name: _column_range(cells) for name, cells in columns.items()}
    if not ranges:
        ranges = {name: _given_range(value) for name, value in exercise.written.given.items()}
    fit, is_large = exercise.fit, rows > MOST_FREE_ROWS
    if fit and is_large and (response := column_name(fit.response)) in columns:
        ranges[response] = _scatter(exercise, columns[response]) or ranges[response]
    lines = [f"  {name}: {{{text}}}\n" for name, text in ranges.items()]
    return "".join(["vary:\n", *lines, "friendly: no\n" if is_large and fit else ""])


def _exact(cells: Column) -> list[Rational]:
    return list(map(as_rational, cells))


def _step(cells: list[Rational]) -> Rational:
    """The largest number of which every cell is a whole multiple."""
    scale = reduce(lcm, (int(cell.denominator) for cell in cells))
    return Rational(reduce(gcd, (int((cell * scale).numerator) for cell in cells)) or 1, scale)


def _column_range(cells: list[Rational]) -> str:
    step, low, high = _step(cells), min(cells), max(cells)
    if set(cells) <= {Rational(0), ONE}:
        return "from: 0, to: 1"
    wanted = max(LEAST_STEPS, 2 * len(cells))
    if step.denominator == 1 and step > 1 and high - low < step * wanted:
        step = step / 2 if step.numerator % 2 == 0 else step
    margin = step * max(int(round_half_up((wanted - (high - low) / step) / 2, 0).numerator), 1)
    start = low - margin if low < 0 or low - margin > 0 else min(low, step)
    text = (
        f"from: {_text(start)}, to: {_text(high + 2 * margin - (low - start))}, step: {_text(step)}"
    )
    if all(first < second for first, second in pairwise(cells)):
        return f"{text}, order: increasing"
    if all(first > second for first, second in pairwise(cells)):
        return f"{text}, order: decreasing"
    return text


def _given_range(value: Rational) -> str:
    step = min(unit(-magnitude(value) + (1 if abs(value) >= 10 else 0)), _step([value, ONE]))
    reach = step * max(int(round_half_up(abs(value) / step / 4, 0).numerator), 1)
    return f"from: {_text(value - reach)}, to: {_text(value + reach)}, step: {_text(step)}"


def _scatter(exercise: Exercise, cells: list[Rational]) -> str | None:
    assert exercise.fit
    variance = exercise.values.if_defined(ErrorVariance(exercise.fit))
    if variance is None or not exercise.fit_text:
        return None
    formula = exercise.fit_text.split("=")[1].strip()
    for coefficient in exercise.fit.coefficients:
        value = rounded(exercise.values(coefficient), figures=4)
        formula = re.sub(
            rf"\b{coefficient.name}\b", f"({value})" if "-" in value else value, formula
        )
    noise = rounded(max(sqrt(variance), _step(cells)), figures=2)
    return f'is: "{formula}", noise: {noise}, step: {_text(_step(cells))}'


def _text(number: Number) -> str:
    return plain(number, decimal=True)
