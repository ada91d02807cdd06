"""Quantities as LaTeX: in symbols, or with their numbers put in."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import IntEnum
from typing import NamedTuple

from grader.notation import writing
from grader.quantities.graph import Evaluation, Quantity, Shape
from grader.quantities.steps import Chain, Step, Words
from grader.stats.numbers import Surd
from grader.stats.rationals import Rational, decimal_places
from grader.stats.values import Value


class Binding(IntEnum):
    """How tightly an expression holds together; a looser one inside a tighter gets brackets."""

    CONDITION = 0
    SUM = 1
    SIGNED = 2
    OPERATOR = 3  # Σx, which may be a last factor but not a base
    PRODUCT = 4
    POWER = 5
    ATOM = 6


def matrix_latex(rows: Sequence[Sequence[str]]) -> str:
    cells = r" \\ ".join(" & ".join(row) for row in rows)
    return rf"\begin{{pmatrix}} {cells} \end{{pmatrix}}"


class Typeset(NamedTuple):
    latex: str
    binding: Binding = Binding.ATOM


@dataclass(frozen=True)
class Writer:
    values: Evaluation | None = None
    mark: str = "."
    decimal: bool = False
    substituting: bool = False
    figures: int = writing.SHOWN_FIGURES

    def __call__(self, quantity: Quantity, at_least: Binding = Binding.CONDITION) -> str:
        latex, binding = self.typeset(quantity)
        return latex if binding >= at_least else writing.bracket_latex(latex)

    def typeset(self, quantity: Quantity) -> Typeset:
        if self.substituting and quantity.named and quantity.shape is Shape.NUMBER:
            return self.number(self.value(quantity))
        return quantity.typeset(self)

    def value(self, quantity: Quantity) -> Value:
        assert self.values is not None
        value: Value = self.values(quantity)
        return value

    def number(self, value: Value) -> Typeset:
        # Nobody works by hand with a fraction such as 441/25.
        is_long = isinstance(value, Rational) and value.denominator > 20 and abs(value) > 1
        latex = writing.latex(
            value, self.mark, decimal=self.decimal or is_long, figures=self.figures
        )
        if " + " in latex or " - " in latex:
            return Typeset(latex, Binding.SUM)
        if latex.startswith("-"):
            return Typeset(latex, Binding.SIGNED)
        return Typeset(latex, Binding.PRODUCT if "\\" in latex else Binding.ATOM)

    def comma(self) -> str:
        return ", " if self.mark == "." else "; "

    def result(self, quantity: Quantity) -> list[str]:
        """The last parts of a chain: the value, then its decimal where that says more."""
        value = self.value(quantity)
        latex = self.number(value).latex
        if not writing.is_shown_in_full(value):
            return [rf"\approx {latex}"]
        if not isinstance(value, Rational | Surd) or not (
            isinstance(value, Surd) or "\\frac" in latex
        ):
            return [f"= {latex}"]
        if isinstance(value, Rational) and decimal_places(value, 6) is not None:
            return [f"= {latex}", f"= {writing.latex(value, self.mark, decimal=True)}"]
        return [f"= {latex}", rf"\approx {writing.rounded_latex(value, self.mark, self.figures)}"]

    def step(self, quantity: Quantity, way: Quantity) -> Step:
        return Step(Words(f"step.{quantity.title}"), (self.chain(quantity, way),))

    def chain(self, quantity: Quantity, way: Quantity) -> Chain:
        """symbol = formula = formula with numbers = value, leaving out what only repeats."""
        symbol = self(quantity)
        filled = replace(self, substituting=True)(way)
        parts = dict.fromkeys([f"= {symbol}", f"= {self(way)}", f"= {filled}"])
        parts |= dict.fromkeys(result := self.result(quantity))
        if result[0] == rf"\approx {filled}":
            del parts[f"= {filled}"]
        return Chain((symbol, *list(parts)[1:]))
