"""The blocks `vary`, `require` and `friendly`: how variants may differ."""

from dataclasses import dataclass
from graphlib import CycleError, TopologicalSorter
from typing import Literal

from grader.exercise import schema
from grader.exercise.document import Document
from grader.exercise.scope import Scope
from grader.problems import Place, did_you_mean, refusal
from grader.quantities.arithmetic import UNIT, Term
from grader.quantities.graph import Shape, by_definition, walk
from grader.quantities.names import ROWS, Datum

FRIENDLY_DENOMINATORS = (1, 2, 4, 5, 8, 10, 20)


@dataclass(frozen=True)
class Range:
    """The values of one given or column: `choices`, or else `bounds` (from, to and step)."""

    datum: Datum
    place: Place
    choices: tuple[Term, ...]
    bounds: tuple[Term, ...]
    first: Term | None
    order: Literal["increasing", "decreasing"] | None

    @property
    def terms(self) -> tuple[Term, ...]:
        return (*self.choices, *self.bounds, *([self.first] if self.first else []))


@dataclass(frozen=True)
class Requirement:
    text: str
    place: Place
    condition: Term


@dataclass(frozen=True)
class Variation:
    """Each range comes after those that its bounds use. No `friendly` lifts that rule."""

    ranges: tuple[Range, ...]
    requirements: tuple[Requirement, ...]
    friendly: tuple[int, ...]


def build_variation(block: schema.ExerciseBlock, document: Document, scope: Scope) -> Variation:
    ranges, requirements = [], []
    for name, entry in block.vary.items():
        with scope.problems.at(place := document.place("vary", name)):
            ranges.append(_range(name, entry, place, scope))
    for at, text in enumerate(block.require):
        with scope.problems.at(place := document.place("require", at)):
            condition = scope.compile(text)
            if condition.shape not in (Shape.NUMBER, Shape.COLUMN):
                raise refusal(f"`{text}` is not a condition.", "Write it like `a < 0`.")
            requirements.append(Requirement(text, place, condition))
    with scope.problems.at(document.place("vary")):
        ranges = _in_order(ranges)
    friendly = FRIENDLY_DENOMINATORS if block.friendly is None else tuple(block.friendly)
    return Variation(tuple(ranges), tuple(requirements), friendly)


def _range(name: str, block: schema.RangeBlock, place: Place, scope: Scope) -> Range:
    if name not in scope and not scope.is_incomplete:
        remedy = did_you_mean(name, scope.names(), "Name a given or a column.")
        raise refusal(f"There is no `{name}` to vary.", remedy)
    datum = scope.lookup(name)
    if not isinstance(datum, Datum) or datum is ROWS or datum.shape is Shape.TEXT_COLUMN:
        remedy = "Vary the givens and columns of numbers that it comes from."
        raise refusal(f"`{name}` cannot be varied.", remedy)
    ends = [text for text in (block.start, block.to) if text is not None]
    if len(ends) != (0 if block.choices else 2) or (block.choices and block.step):
        what = f"`{name}` needs a list of choices, or both `from` and `to`."
        raise refusal(what, "Write `[10, 20, 30]` or `{from: 10, to: 30, step: 10}`.")
    if datum.shape is Shape.NUMBER and (block.first or block.order):
        raise refusal("`first` and `order` are for columns.", f"Remove them from `{name}`.")

    def number(text: str) -> Term:
        term = scope.compile(text)
        if term.shape is not Shape.NUMBER:
            raise refusal(f"`{text}` is {term.shape.value}.", "A range is made of numbers.")
        return term

    bounds = (*map(number, ends), number(block.step) if block.step else UNIT) if ends else ()
    first = number(block.first) if block.first else None
    return Range(datum, place, tuple(map(number, block.choices or ())), bounds, first, block.order)


def _in_order(ranges: list[Range]) -> list[Range]:
    by_datum = {each.datum: each for each in ranges}
    uses = {
        each.datum: [used for used in walk(each.terms, by_definition) if used in by_datum]
        for each in ranges
    }
    try:
        order = list(TopologicalSorter(uses).static_order())
    except CycleError as error:
        circle = " → ".join(datum.name for datum in error.args[1])
        what = f"These ranges depend on each other: {circle}."
        raise refusal(what, "Use `require` for a condition on what is drawn.") from error
    return [by_datum[datum] for datum in order]
