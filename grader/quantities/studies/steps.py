"""A study in the worked solution. A small one shows the steps of doing it by hand."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from grader.notation.writing import name_latex, text_latex
from grader.quantities.steps import Block, Chain, Grid, Step, Words
from grader.quantities.typesetting import Writer, matrix_latex
from grader.stats.columns import Column, total
from grader.stats.numbers import Number
from grader.stats.selection.methods import Method

if TYPE_CHECKING:
    from grader.quantities.studies.models import Learner, ModelAt, Parameter, StudyData
    from grader.stats.selection.fit import Fit
    from grader.stats.selection.model import Model

BY_HAND = 4  # predictors
MAX_ROWS = 21
PARAMETER_SYMBOLS = {
    "size": "k",
    "lambda": r"\lambda",
    "bound": "t",
    "fraction": "s",
    "components": "M",
}

_GAP = (r"\vdots",) * 3
_GRAM, _CROSS, _BETA = r"X^{\top} X", r"X^{\top} y", r"\hat{\beta}"


def predictor_latex(name: str) -> str:
    return r" \cdot ".join(map(name_latex, name.split("*")))


def model_step(model: ModelAt, writer: Writer, blocks: Iterable[Block]) -> Step:
    title = Words(f"step.study.{model.learner.method.name}", {"model": model.typeset(writer).latex})
    return Step(title, tuple(blocks))


def explain_data(data: StudyData, writer: Writer) -> Iterable[Step]:
    study = _value(writer, data)
    blocks: list[Block] = []
    if study.n_test:
        blocks.append(Words("step.study.split", {"train": study.n_train, "test": study.n_test}))
    model = study.model(Method("ridge"))
    if _is_by_hand(model):
        names = [*map(predictor_latex, model.columns), writer(data.response)]
        means = [
            rf"\overline{{{name}}} = {text}"
            for name, text in zip(names, _latex(writer, model.means), strict=True)
        ]
        blocks.append(Chain(((writer.comma() + r"\quad ").join(means),)))
        blocks.append(
            Words("step.study.centre" if data.standardize.value == "none" else "step.study.scale")
        )
        blocks.append(Chain((_GRAM, f"= {_matrix(writer, model.gram)}")))
        blocks.append(Chain((_CROSS, f"= {_vector(writer, model.cross)}")))
    return [Step(Words("step.study.data"), tuple(blocks))] if blocks else []


def explain_choice(parameter: Parameter, writer: Writer) -> Iterable[Step]:
    learner = parameter.learner
    curve = _value(writer, learner).curve(learner.grid)
    points, symbol = list(curve.points), PARAMETER_SYMBOLS[learner.method.tuned_by or "size"]
    least, values = curve.minimum, [point.parameter for point in points]
    marked = (values.index(writer.value(parameter)), values.index(least.parameter))
    rows: list[tuple[str, ...]] = []
    for at, point in enumerate(points):
        if len(points) <= MAX_ROWS or any(abs(at - each) <= 3 for each in marked):
            rows.append(_latex(writer, (point.parameter, point.error, point.se), True))
        elif rows[-1:] != [_GAP]:
            rows.append(_GAP)
    where, error, se, line = _latex(
        writer, (least.parameter, least.error, least.se, curve.threshold), True
    )
    blocks: list[Block] = [
        Grid((symbol, r"\mathrm{CV}", r"\mathrm{SE}"), tuple(rows)),
        Words("step.study.least", {"where": f"{symbol} = {where}", "error": error}),
    ]
    if learner.rule == "one-se":
        blocks.append(Words("step.study.one_se", {"line": rf"{error} + {se} \approx {line}"}))
    blocks.append(Chain((writer(parameter), *writer.result(parameter))))
    yield Step(Words("step.study.choice", {"model": text_latex(learner.name)}), tuple(blocks))


def explain_fit(at: ModelAt, writer: Writer) -> Iterable[Step]:
    model, fit = _value(writer, at.learner), _value(writer, at)
    if not _is_by_hand(model):
        return
    if model.method.name == "pcr":
        yield explain_components(at.learner, writer)
    try:
        has_path = model.method.name == "lasso" and at is at.learner.chosen
        blocks = [*_path(model, writer)] if has_path else []
        blocks += _BY_METHOD[model.method.name](model, fit, writer)
        slopes = [fit.coefficient(name) for name in model.columns]
    except ArithmeticError:  # what was asked is unique, though these steps are not
        return
    yield model_step(at, writer, [*blocks, Chain((_BETA, f"= {_vector(writer, slopes)}"))])


def explain_components(learner: Learner, writer: Writer) -> Step:
    model = _value(writer, learner)
    blocks: list[Block] = [Words("step.study.eigen")]
    if _is_by_hand(model):
        shifted = [
            [
                f"{cell} - d" if row == column else cell
                for column, cell in enumerate(_latex(writer, cells))
            ]
            for row, cells in enumerate(model.gram)
        ]
        roots = (writer.comma() + r"\ ").join(_latex(writer, model.eigenvalues))
        blocks.append(Chain((rf"\det {matrix_latex(shifted)} = 0", rf"\iff d = {roots}")))
    return Step(Words("step.study.components"), tuple(blocks))


def explain_folds(at: ModelAt, writer: Writer) -> Step:
    fit = _value(writer, at)
    blocks: list[Block] = [Words("step.study.folds")]
    if len(fit.fold_errors) <= MAX_ROWS:
        head: tuple[str, ...] = ("i", r"\mathrm{MSE}_{i}")
        rows = [(str(label), *_latex(writer, [error])) for label, error in fit.fold_errors.items()]
        if at.learner.data.folds is None:
            head = ("i", "y_{i}", r"\hat{y}_{i}^{(-i)}", r"\mathrm{MSE}_{i}")
            rows = [
                (str(fold.label), *_latex(writer, (*fold.observed, *fold.predicted, fold.error)))
                for fold in fit.folds
            ]
        blocks.append(Grid(head, tuple(rows)))
    return model_step(at, writer, blocks)


def _least_squares(model: Model, fit: Fit, writer: Writer) -> Iterable[Block]:
    yield Chain((f"{_GRAM} {_BETA} = {_CROSS}",))
    yield _system(writer, model.columns, model.gram, model.cross)


def _subset(model: Model, fit: Fit, writer: Writer) -> Iterable[Block]:
    rivals = {names: rss for names, rss in model.subset_rss.items() if len(names) == fit.size}
    rows = (
        (", ".join(map(predictor_latex, names)) or r"\emptyset", *_latex(writer, [rss]))
        for names, rss in rivals.items()
    )
    yield Words("step.study.subsets")
    yield Grid(("S", r"\mathrm{RSS}"), tuple(rows))
    yield from _on_the_kept(model, fit, model.cross, writer)


def _ridge(model: Model, fit: Fit, writer: Writer) -> Iterable[Block]:
    rows = [
        [cell + fit.penalty if row == column else cell for column, cell in enumerate(cells)]
        for row, cells in enumerate(model.gram)
    ]
    yield Chain((rf"({_GRAM} + \lambda I) {_BETA} = {_CROSS}",))
    yield _system(writer, model.columns, rows, model.cross)


def _path(model: Model, writer: Writer) -> Iterable[Block]:
    knots = (
        (*_latex(writer, [knot.penalty, knot.bound, *map(knot.coefficients.get, model.columns)]),)
        for knot in model.path
    )
    slopes = [f"{_BETA}_{{{predictor_latex(name)}}}" for name in model.columns]
    yield Words("step.study.path")
    yield Grid((r"\lambda", rf"\sum |{_BETA}_j|", *slopes), tuple(knots))


def _lasso(model: Model, fit: Fit, writer: Writer) -> Iterable[Block]:
    half, signs = fit.penalty / 2, fit.signs
    yield Words("step.study.active", {"penalty": _latex(writer, [fit.penalty])[0]})
    pulled = [
        c - half * signs.get(name, 0) for name, c in zip(model.columns, model.cross, strict=True)
    ]
    yield from _on_the_kept(model, fit, pulled, writer)
    solution = Column(map(fit.coefficient, model.columns))
    for name, row, cross in zip(model.columns, model.gram, model.cross, strict=True):
        if name not in signs:
            pull, limit = _latex(writer, [abs(cross - total(Column(row), solution)), half])
            left = rf"|{predictor_latex(name)}^{{\top}} (y - X {_BETA})|"
            yield Chain((left, f"= {pull}", rf"\le \lambda / 2 = {limit}"))


def _pcr(model: Model, fit: Fit, writer: Writer) -> Iterable[Block]:
    yield Words("step.study.project")
    for number in range(1, len(model.columns) + 1):
        if number <= fit.parameter:
            loading = rf"\mathbf{{v}}_{{{number}}}"
            yield Chain((loading, f"= {_vector(writer, model.loading(number))}"))
            formula = rf"= \frac{{{loading}^{{\top}} {_CROSS}}}{{d_{{{number}}}}}"
            gamma = _latex(writer, [model.score_coefficient(number)])[0]
            yield Chain((rf"\gamma_{{{number}}}", formula, f"= {gamma}"))


_BY_METHOD = {
    "ols": _least_squares,
    "subset": _subset,
    "ridge": _ridge,
    "lasso": _lasso,
    "pcr": _pcr,
}


def _on_the_kept(
    model: Model, fit: Fit, right: Sequence[Number], writer: Writer
) -> Iterable[Block]:
    kept = [model.columns.index(name) for name in fit.selected]
    if kept:
        rows = [[model.gram[row][column] for column in kept] for row in kept]
        yield _system(writer, fit.selected, rows, [right[row] for row in kept])


def _system(
    writer: Writer, names: Sequence[str], rows: Sequence[Sequence[Number]], right: Sequence[Number]
) -> Chain:
    unknowns = matrix_latex([[f"{_BETA}_{{{predictor_latex(name)}}}"] for name in names])
    return Chain((f"{_matrix(writer, rows)} {unknowns}", f"= {_vector(writer, right)}"))


def _is_by_hand(model: Model) -> bool:
    return model.exact and len(model.columns) <= BY_HAND


def _value(writer: Writer, quantity: Any) -> Any:
    return writer.value(quantity)


def _latex(writer: Writer, numbers: Iterable[Any], decimal: bool = False) -> tuple[str, ...]:
    write = replace(writer, decimal=True) if decimal else writer
    return tuple(write.number(number).latex for number in numbers)


def _matrix(writer: Writer, rows: Sequence[Sequence[Number]]) -> str:
    return matrix_latex([_latex(writer, row) for row in rows])


def _vector(writer: Writer, cells: Sequence[Number]) -> str:
    return _matrix(writer, [[cell] for cell in cells])
