"""What is read off a sorted column: the median, the least and the greatest value."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from grader.notation.writing import function_latex
from grader.quantities.arithmetic import Term
from grader.quantities.graph import Mistake, Quantity
from grader.quantities.steps import Block, Chain, Step, Words
from grader.quantities.sums import Mean
from grader.quantities.typesetting import Typeset, Writer
from grader.stats.numbers import Number

_MAX_LISTED = 24


def middle(cells: Sequence[Number]) -> Number:
    return (cells[(len(cells) - 1) // 2] + cells[len(cells) // 2]) / 2


_PICKS = {
    "min": lambda cells: min(cells),
    "max": lambda cells: max(cells),
    "median": lambda cells: middle(sorted(cells)),
    "middle": middle,
}


@dataclass(frozen=True, eq=False, repr=False)
class Pick(Term):
    function: str
    column: Term

    @cached_property
    def inputs(self) -> tuple[Quantity, ...]:
        return (self.column,)

    def compute(self, *inputs: Any) -> Any:
        return _PICKS[self.function](inputs[0])

    def mistakes(self) -> Iterable[Mistake]:
        if self.function == "median":
            yield Mistake("not_sorted", Pick("middle", self.column))
            yield Mistake("mean_for_median", Mean(self.column))

    def typeset(self, writer: Writer) -> Typeset:
        return Typeset(function_latex(self.function, writer(self.column)))

    def explain(self, writer: Writer) -> Iterable[Step]:
        result = Chain((writer(self), *writer.result(self)))
        yield Step(Words("step.order"), (*in_rising_order(self.column, writer), result))


def in_rising_order(column: Term, writer: Writer) -> list[Block]:
    assert writer.values is not None
    cells = writer.values(column)
    if len(cells) > _MAX_LISTED:
        return []
    first, *rest = (writer.number(cell).latex for cell in sorted(cells))
    return [Chain((first, *(rf"\le {cell}" for cell in rest)))]
