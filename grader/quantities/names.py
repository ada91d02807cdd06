"""What an author names: given numbers, the table's columns, and expressions over them."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, ClassVar

from grader.notation.writing import name_latex
from grader.quantities.arithmetic import Term
from grader.quantities.graph import Quantity, Shape
from grader.quantities.steps import Step, Words
from grader.quantities.typesetting import Binding, Typeset, Writer
from grader.stats.numbers import as_whole
from grader.stats.rationals import Undefined


@dataclass(frozen=True, eq=False, repr=False)
class Datum(Term):
    """A number or column that the sheet states. An evaluation starts from these."""

    name: str
    holds: Shape = Shape.NUMBER

    @cached_property
    def shape(self) -> Shape:
        return self.holds

    def compute(self, *inputs: Any) -> Any:
        raise Undefined(f"`{self.name}` is not known")

    def typeset(self, writer: Writer) -> Typeset:
        return Typeset(name_latex(self.name))


ROWS = Datum("n")


@dataclass(frozen=True, eq=False, repr=False)
class Defined(Term):
    """A named quantity that is a formula over others. Its step is that formula, filled in."""

    title: ClassVar[str]  # completes the message key `step.TITLE`

    @property
    def definition(self) -> Term:
        raise NotImplementedError

    @cached_property
    def shape(self) -> Shape:
        return self.definition.shape

    @cached_property
    def inputs(self) -> tuple[Quantity, ...]:
        return (self.definition,)

    def compute(self, *inputs: Any) -> Any:
        return inputs[0]

    def explain(self, writer: Writer) -> Iterable[Step]:
        if self.shape in (Shape.NUMBER, Shape.FORMULA):
            yield Step(Words(f"step.{self.title}"), (writer.chain(self, self.definition),))


@dataclass(frozen=True, eq=False, repr=False)
class Named(Defined):
    """An author's own expression: a computed given or column, or an answer."""

    name: str
    expression: Term
    title = "named"

    @property
    def definition(self) -> Term:
        return self.expression

    def typeset(self, writer: Writer) -> Typeset:
        return Typeset(name_latex(self.name))


@dataclass(frozen=True, eq=False, repr=False)
class Cell(Term):
    """`x[1]`, the first row of a column."""

    column: Term
    row: Term

    @cached_property
    def shape(self) -> Shape:
        return Shape.TEXT if self.column.shape is Shape.TEXT_COLUMN else Shape.NUMBER

    @cached_property
    def inputs(self) -> tuple[Quantity, ...]:
        return (self.column, self.row)

    def compute(self, *inputs: Any) -> Any:
        column, row = inputs[0], as_whole(inputs[1])
        if row is None or not 1 <= row <= len(column):
            raise Undefined(f"the rows are numbered from 1 to {len(column)}")
        return column[row - 1]

    def typeset(self, writer: Writer) -> Typeset:
        column = writer(self.column, Binding.ATOM)
        return Typeset(f"{f'({column})' if '_{' in column else column}_{{{writer(self.row)}}}")
