"""Simple rules that may give a wrong number, each written as an exercise's expression."""

import operator
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import Any, TypeAlias

from grader.exercise.model import Answer, Exercise
from grader.notation.writing import plain
from grader.problems import InputError
from grader.quantities.graph import Quantity, Shape
from grader.stats.numbers import Number, sqrt
from grader.stats.rationals import ONE, Rational

Figures: TypeAlias = Mapping[str, Any]  # one variant's numbers, by their expressions

MAX_COLUMNS = 6  # of a table whose sums and ends are worth trying
MAX_EARLIER = 12  # answers, the nearest first
OF_A_COLUMN = ("sum({})", "mean({})", "{}[1]", "{}[n]", "min({})", "max({})")
FACTORS = (2, 3, 4, 10, 100, 1000)
OPERATIONS = {"+": operator.add, "-": operator.sub, "*": operator.mul, "/": operator.truediv}


@dataclass(frozen=True)
class Rule:
    """`uses_key` says that the expression names the answer itself."""

    expression: str
    compute: Callable[[Figures], Any]
    uses_key: bool = True

    def value(self, figures: Figures) -> Number | None:
        try:
            value: Number = self.compute(figures)
        except (ArithmeticError, KeyError):
            return None
        return value


def sheet_quantities(exercise: Exercise) -> dict[str, Quantity]:
    """What any answer's mistake may name: givens, coefficients, and the columns' plain figures."""
    columns = [column.name for column in exercise.columns if column.show]
    texts = [*exercise.written.given, "n"]
    texts += [each.name for each in exercise.fit.coefficients] if exercise.fit else []
    if len(columns) <= MAX_COLUMNS:
        texts += [form.format(name) for form in OF_A_COLUMN for name in columns]
    found: dict[str, Quantity] = {}
    for text in texts:
        with suppress(InputError):
            if (term := exercise.scope.compile(text)).shape is Shape.NUMBER:
                found[text] = term
    return found


def rules_for(answer: Answer, exercise: Exercise, quantities: Mapping[str, Quantity]) -> list[Rule]:
    """The simplest first. A column's mistake is written once for all its rows."""
    answers = list(exercise.answers.values())
    earlier = [
        each.id
        for each in reversed(answers[: answers.index(answer)])
        if each.quantity.shape is Shape.NUMBER and not each.column
    ]
    asked = {exercise.answers[id].quantity for id in (answer.id, *earlier[:MAX_EARLIER])}
    others = [
        *earlier[:MAX_EARLIER],
        *(text for text in quantities if quantities[text] not in asked),
    ]
    return [rule for rule in _rules(answer, others) if rule.uses_key or not answer.column]


def _rules(answer: Answer, others: list[str]) -> Iterator[Rule]:
    key, name = answer.id, answer.column or answer.id
    for other in others:
        yield Rule(other, operator.itemgetter(other), uses_key=False)
    for factor in FACTORS:
        yield Rule(f"{factor} * {name}", partial(_with_number, "*", key, Rational(factor)))
        yield Rule(f"{name} / {factor}", partial(_with_number, "/", key, Rational(factor)))
    yield Rule(f"1 / {name}", lambda figures: ONE / figures[key])
    yield Rule(f"1 - {name}", lambda figures: ONE - figures[key])
    yield Rule(f"{name}^2", partial(_between, "*", key, key))
    yield Rule(f"sqrt({name})", lambda figures: sqrt(figures[key]))
    for sign in OPERATIONS:
        for other in others:
            yield Rule(f"{name} {sign} {other}", partial(_between, sign, key, other))
    for other in others:
        yield Rule(f"{other} - {name}", partial(_between, "-", other, key))
        yield Rule(f"-{other}", partial(_with_number, "*", other, -ONE), uses_key=False)
        yield Rule(f"2 * {other}", partial(_with_number, "*", other, ONE + ONE), uses_key=False)
        yield Rule(f"{other} / 2", partial(_with_number, "/", other, ONE + ONE), uses_key=False)
        yield Rule(f"{other} / n", partial(_between, "/", other, "n"), uses_key=False)


def rules_through(answer: Answer, written: Rational, key: Number) -> Iterator[Rule]:
    """Those with a number of their own, chosen so that they give this wrong value."""
    name = answer.column or answer.id
    if not answer.column:
        yield Rule(plain(written), lambda _: written, uses_key=False)
    if isinstance(key, Rational):
        gap, sign = abs(written - key), "+" if written > key else "-"
        yield Rule(f"{name} {sign} {plain(gap)}", partial(_with_number, sign, answer.id, gap))
        if key and written:
            ratio = written / key
            yield Rule(f"{plain(ratio)} * {name}", partial(_with_number, "*", answer.id, ratio))


def _between(sign: str, left: str, right: str, figures: Figures) -> Any:
    return OPERATIONS[sign](figures[left], figures[right])


def _with_number(sign: str, left: str, number: Rational, figures: Figures) -> Any:
    return OPERATIONS[sign](figures[left], number)
