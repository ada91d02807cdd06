"""How a family of quantities offers a function to authors."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from grader.problems import refusal
from grader.quantities.graph import Shape

if TYPE_CHECKING:
    from grader.quantities.arithmetic import Term
    from grader.quantities.fit import Coefficient

NUMBER = (Shape.NUMBER,)
COLUMN = (Shape.COLUMN,)
FIGURES = (Shape.NUMBER, Shape.COLUMN)


@dataclass(frozen=True)
class Function:
    """`example` is a call of it, and gives its name. `takes` has each argument's shapes."""

    example: str
    build: Callable[..., Term]
    takes: tuple[tuple[Shape, ...], ...] = (COLUMN,)
    defaults: tuple[Term, ...] = ()  # for the last arguments

    @property
    def name(self) -> str:
        return self.example.partition("(")[0]


def of_coefficient(name: str, build: Callable[[Coefficient], Term]) -> Function:
    def checked(argument: Term) -> Term:
        from grader.quantities.fit import Coefficient  # the fit is built on these families

        if not isinstance(argument, Coefficient):
            raise refusal(f"`{name}` takes a coefficient of the fit.", f"Write `{name}(a)`.")
        return build(argument)

    return Function(f"{name}(a)", checked, (NUMBER,))
