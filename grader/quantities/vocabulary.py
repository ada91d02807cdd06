"""The functions and built-in names that an author may write: one entry for each."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from grader.problems import refusal
from grader.quantities.arithmetic import Constant, Operation, Term
from grader.quantities.equations import Derivative, Loss, NormalEquation
from grader.quantities.fit import Coefficient, Fit
from grader.quantities.graph import Shape
from grader.quantities.inference import CriticalValue, PValue
from grader.quantities.model import Model, column_name
from grader.quantities.order import Pick, quartile
from grader.quantities.residuals import (
    Determination,
    ErrorVariance,
    Fitted,
    Residual,
    ResidualSquares,
    StandardError,
)
from grader.quantities.rows import RunningTotal
from grader.quantities.spread import Deviation, Variance, correlation, covariance
from grader.quantities.sums import Mean, total
from grader.stats.polynomials import FUNCTIONS as ELEMENTARY
from grader.stats.rationals import ZERO

_COLUMN = (Shape.COLUMN,)
_NUMBER = (Shape.NUMBER,)
_FIGURES = (Shape.NUMBER, Shape.COLUMN)


@dataclass(frozen=True)
class Function:
    """`takes` has the shapes allowed for each argument."""

    example: str
    takes: tuple[tuple[Shape, ...], ...]
    build: Callable[..., Term]
    defaults: tuple[Term, ...] = ()  # for the last arguments


def _operation(operator: str) -> Callable[..., Term]:
    return lambda *operands: Operation(operator, operands)


def _of_column(name: str, build: Callable[..., Term]) -> dict[str, Function]:
    return {name: Function(f"{name}(x)", (_COLUMN,), build)}


def _of_pair(name: str, build: Callable[..., Term]) -> dict[str, Function]:
    return {name: Function(f"{name}(x, y)", (_COLUMN, _COLUMN), build)}


def of_coefficient(name: str, build: Callable[[Coefficient], Term]) -> dict[str, Function]:
    def checked(argument: Term) -> Term:
        if not isinstance(argument, Coefficient):
            raise refusal(f"`{name}` takes a coefficient of the fit.", f"Write `{name}(a)`.")
        return build(argument)

    return {name: Function(f"{name}(a)", ((Shape.NUMBER,),), checked)}


def _derivative(formula: Term, by: Term) -> Term:
    if not column_name(by):
        raise refusal("A derivative is taken by a name.", "Write `derivative(loss, a)`.")
    return Derivative(formula, column_name(by))


FUNCTIONS: dict[str, Function] = {
    **{
        name: Function(f"{name}(x)", ((*_FIGURES, Shape.FORMULA),), _operation(name))
        for name in ELEMENTARY
    },
    "denominator": Function("denominator(a)", (_FIGURES,), _operation("denominator")),
    "round": Function("round(a, 2)", (_FIGURES, _NUMBER), _operation("round"), (Constant(ZERO),)),
    "signif": Function("signif(a, 3)", (_FIGURES, _NUMBER), _operation("signif")),
    "quartile": Function("quartile(x, 1)", (_COLUMN, _NUMBER), quartile),
    "t_quantile": Function("t_quantile(0.975, n - 2)", (_NUMBER, _NUMBER), CriticalValue),
    **of_coefficient("p_value", PValue),
    **_of_column("cumsum", RunningTotal),
    **_of_column("sum", total),
    **_of_column("mean", Mean),
    **_of_column("median", partial(Pick, "median")),
    **_of_column("min", partial(Pick, "min")),
    **_of_column("max", partial(Pick, "max")),
    **_of_column("var", Variance),
    **_of_column("sd", Deviation),
    **_of_column("sample_var", partial(Variance, sample=True)),
    **_of_column("sample_sd", partial(Deviation, sample=True)),
    **_of_pair("cov", covariance),
    **_of_pair("sample_cov", partial(covariance, sample=True)),
    **_of_pair("corr", correlation),
    **of_coefficient("stderr", StandardError),
    **of_coefficient("normal_equation", lambda each: NormalEquation(each.fit, each.at)),
    "derivative": Function("derivative(loss, a)", ((Shape.FORMULA,), _FIGURES), _derivative),
}

OF_THE_FIT: dict[str, Callable[[Fit], Term]] = {
    "model": Model,
    "loss": Loss,
    "fitted": Fitted,
    "residual": Residual,
    "rss": ResidualSquares,
    "r2": Determination,
    "sigma2": ErrorVariance,
}
