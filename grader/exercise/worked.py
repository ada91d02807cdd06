"""The worked solution: the graph evaluated from the table to the answers, a step at a time."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from grader.exercise.model import Answer
from grader.exercise.version import Version
from grader.messages import Catalogue
from grader.notation.writing import SHOWN_FIGURES
from grader.quantities.fit import Coefficient, Fit
from grader.quantities.graph import Quantity, Shape, walk
from grader.quantities.names import Datum, Defined
from grader.quantities.rows import Cell
from grader.quantities.steps import Chain, Step, Words
from grader.quantities.sums import Sum, behind, explain_sums, grid


@dataclass(frozen=True)
class WorkedStep:
    step: Step
    answers: tuple[str, ...]  # the ids of the answers that this step arrives at


def worked_solution(version: Version, catalogue: Catalogue) -> list[WorkedStep]:
    working = _Working(version, catalogue)
    for quantity in working.order:
        if quantity not in working.reached_in:
            working.take(quantity)
    answers = version.exercise.answers.values()
    return [
        WorkedStep(step, tuple(a.id for a in answers if working.reached_in[a.quantity] == at))
        for at, step in enumerate(working.steps)
    ]


class _Working:
    def __init__(self, version: Version, catalogue: Catalogue) -> None:
        # Every step keeps the digits that the finest answer needs, so that it can be followed.
        figures = max(map(version.figures_to_show, version.exercise.answers), default=SHOWN_FIGURES)
        self.writer = replace(version.writer(catalogue.decimal_mark), figures=figures)
        self.ways = version.exercise.footing.ways
        answers = version.exercise.answers.values()
        self.asked: dict[Quantity, Answer] = {answer.quantity: answer for answer in answers}
        self.twins = version.exercise.twins
        self.order = list(walk(self.asked, self._before))
        self.steps: list[Step] = []
        self.reached_in: dict[Quantity, int] = {}

    def take(self, quantity: Quantity) -> None:
        if isinstance(quantity, Sum) and quantity not in self.ways:
            ready = [each for each in self.order if isinstance(each, Sum) and self._is_ready(each)]
            self.reached_in |= dict.fromkeys(ready, self._add(explain_sums(ready, self.writer)))
            return
        placed = {step.title.key: self._add(step) for step in self._own_steps(quantity)}
        if isinstance(quantity, Fit):
            self.reached_in |= dict.fromkeys(quantity.coefficients, placed["step.solve"])
        self.reached_in[quantity] = max(placed.values(), default=len(self.steps) - 1)

    def _own_steps(self, quantity: Quantity) -> list[Step]:
        writer, answer = self.writer, self.asked.get(quantity)
        done = (twins for asked, twins in self.twins.items() if asked in self.reached_in)
        if not answer and any(quantity in twins for twins in done):
            return []
        if way := self.ways.get(quantity):
            own = [] if isinstance(way, Datum) else [writer.step(quantity, way)]
        elif answer and answer.column and isinstance(quantity, Cell):
            own = [self._column(quantity)]
        else:
            own = list(quantity.explain(writer))
        if answer and not own and not isinstance(quantity, Coefficient):
            return [
                Step(Words("step.named"), (Chain((writer(quantity), *writer.result(quantity))),))
            ]
        return own

    def _column(self, cell: Cell) -> Step:
        """Every row gives the same step, so they merge into one."""
        column, writer = cell.column, self.writer
        if not isinstance(column, Defined):
            return Step(Words("step.column"), (grid([column], writer),))
        sources = (each for each in behind(column.definition) if each.shape is Shape.COLUMN)
        symbol, formula = writer(column), writer(column.definition)
        chains = [Chain((symbol, f"= {formula}"))] if formula != symbol else []
        shown = [each for each in dict.fromkeys([*sources, column]) if each.named]
        return Step(Words("step.column"), (*chains, grid(shown, writer)))

    def _before(self, quantity: Quantity) -> Iterable[Quantity]:
        return (self.ways[quantity],) if quantity in self.ways else quantity.explained_after()

    def _is_ready(self, total: Sum) -> bool:
        """Whether it is still to do, and needs no step that has not been taken."""
        return total not in self.reached_in and all(
            each in self.reached_in
            or not (each.named and each.inputs and each.shape is Shape.NUMBER)
            for each in walk(total.inputs, self._before)
        )

    def _add(self, step: Step) -> int:
        """A step under the same title as the last one continues it, and none is taken twice."""
        for at, taken in enumerate(self.steps):
            if set(step.blocks) <= set(taken.blocks):
                return at
        if self.steps and self.steps[-1].title == step.title:
            last = self.steps.pop()
            step = Step(step.title, tuple(dict.fromkeys((*last.blocks, *step.blocks))))
        self.steps.append(step)
        return len(self.steps) - 1
