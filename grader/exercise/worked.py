"""The worked solution: the graph evaluated from the table to the answers, a step at a time."""

from collections.abc import Iterable
from dataclasses import dataclass

from grader.exercise.version import Version
from grader.messages import Catalogue
from grader.quantities.fit import Coefficient, Fit
from grader.quantities.graph import Quantity, Shape, walk
from grader.quantities.steps import Chain, Step, Words
from grader.quantities.sums import Sum, explain_sums


@dataclass(frozen=True)
class WorkedStep:
    step: Step
    answers: tuple[str, ...]  # the ids of the answers that this step arrives at


def worked_solution(version: Version, catalogue: Catalogue) -> list[WorkedStep]:
    writer = version.writer(catalogue.decimal_mark)
    answers = list(version.exercise.answers.values())
    order = list(walk((answer.quantity for answer in answers), _explained_after))
    steps: list[Step] = []
    reached_in: dict[Quantity, int] = {}
    for quantity in order:
        if quantity in reached_in:
            continue
        if isinstance(quantity, Sum):
            together = [
                each for each in order if isinstance(each, Sum) and _is_ready(each, reached_in)
            ]
            reached_in |= dict.fromkeys(together, _add(steps, explain_sums(together, writer)))
            continue
        own = list(quantity.explain(writer))
        if not own and _is_only_read_off(quantity) and any(a.quantity is quantity for a in answers):
            own = [
                Step(Words("step.named"), (Chain((writer(quantity), *writer.result(quantity))),))
            ]
        placed = {step.title.key: _add(steps, step) for step in own}
        if isinstance(quantity, Fit):
            reached_in |= dict.fromkeys(quantity.coefficients, placed["step.solve"])
        reached_in[quantity] = max(placed.values(), default=len(steps) - 1)
    return [
        WorkedStep(step, tuple(each.id for each in answers if reached_in[each.quantity] == at))
        for at, step in enumerate(steps)
    ]


def _explained_after(quantity: Quantity) -> Iterable[Quantity]:
    return quantity.explained_after()


def _is_only_read_off(quantity: Quantity) -> bool:
    return quantity.shape is Shape.NUMBER and not isinstance(quantity, Coefficient)


def _is_ready(total: Sum, reached: dict[Quantity, int]) -> bool:
    """Whether it is still to do, and needs no step that has not been taken."""
    needs = walk(total.inputs, _explained_after)
    return total not in reached and all(
        each in reached or not (each.named and each.inputs and each.shape is Shape.NUMBER)
        for each in needs
        if each is not total
    )


def _add(steps: list[Step], step: Step) -> int:
    """A step under the same title as the last one continues it."""
    if steps and steps[-1].title == step.title:
        last = steps.pop()
        step = Step(step.title, tuple(dict.fromkeys((*last.blocks, *step.blocks))))
    steps.append(step)
    return len(steps) - 1
