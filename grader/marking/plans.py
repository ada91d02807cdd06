"""The calculations by which a student may have reached a quantity from their own answers.

A plan picks one route for each quantity that the student did not write down. Plans depend on
which boxes were filled in and not on the numbers, so a whole class shares them.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice
from typing import Any, NamedTuple

from grader.quantities.graph import Evaluation, Footing, Quantity, Route, walk
from grader.quantities.rows import filled_in

MAX_PLANS = 120


class Written(NamedTuple):
    """The quantities that a student has answered, seen from one box."""

    all: frozenset[Quantity]
    own: frozenset[Quantity]  # their value is not exactly the key
    earlier: frozenset[Quantity]
    not_correct: frozenset[Quantity]

    def allows(self, route: Route) -> bool:
        # A later answer that is right was not the source of an earlier one that is not.
        return all(
            each in self.earlier or (each in self.not_correct and not route.earlier_only)
            for each in route.back_from
        ) and (not route.any_of or not self.all.isdisjoint(route.any_of))

    def also(self, quantity: Quantity) -> "Written":
        return Written(*(each | {quantity} for each in self))


NOTHING_WRITTEN = Written(frozenset(), frozenset(), frozenset(), frozenset())


@dataclass(frozen=True, eq=False)
class Plan:
    """`steps` are in working order; each takes its value from a route, or else computes it."""

    steps: tuple[tuple[Quantity, Quantity | None], ...]
    reads: tuple[Quantity, ...]  # the written quantities that it uses
    unless_zero: tuple[Quantity, ...]
    looks_up: bool = False

    def run(self, own: Mapping[Quantity, Any], key: Evaluation) -> Any:
        """The result, or None where it has no value. What `own` lacks is taken from the key."""
        values, value = dict(own), None
        try:
            for quantity, way in self.steps:
                if way:
                    value = values[way] if way in values else key(way)
                else:
                    inputs = [values[q] if q in values else key(q) for q in quantity.inputs]
                    value = quantity.compute(*inputs)
                values[quantity] = value
        except ArithmeticError:
            return None
        return value


@lru_cache(maxsize=8192)
def plans(goal: Quantity, written: Written, footing: Footing) -> tuple[Plan, ...]:
    """Those that use one of the student's own values, or a printed table."""
    if goal in written.own:
        return (Plan(((goal, goal),), (goal,), ()),)
    routes: dict[Quantity, list[Route]] = {}
    columns = filled_in(written.all, goal)

    def sources(quantity: Quantity) -> list[Quantity]:
        if quantity in written.all:
            return []
        if quantity not in routes:
            routes[quantity] = list(filter(written.allows, footing.routes(quantity)))
            routes[quantity] += [columns[quantity]] if quantity in columns else []
        return [*footing.sources(quantity), *(route.way for route in routes[quantity])]

    affected = set(written.own)
    for quantity in walk([goal], sources):
        is_tabled = any(route.looked_up for route in routes.get(quantity, ()))
        if is_tabled or not affected.isdisjoint(sources(quantity)):
            affected.add(quantity)
    if goal not in affected:
        return ()
    open_routes = {each: routes[each] for each in affected - written.all}
    found = islice(_choose(goal, written, footing, open_routes, {}), MAX_PLANS)
    return tuple(plan for plan in found if plan.looks_up or not written.own.isdisjoint(plan.reads))


def _choose(
    goal: Quantity,
    written: Written,
    footing: Footing,
    routes: Mapping[Quantity, list[Route]],
    chosen: dict[Quantity, Route | None],
) -> Iterator[Plan]:
    """Every way of completing `chosen`, in which None stands for a quantity's definition."""

    def sources(quantity: Quantity) -> tuple[Quantity, ...]:
        if quantity not in routes or (routes[quantity] and quantity not in chosen):
            return ()
        route = chosen.get(quantity)
        return (route.way,) if route else footing.sources(quantity)

    order = list(walk([goal], sources))
    undecided = next((each for each in order if routes.get(each) and each not in chosen), None)
    if undecided is not None:
        for route in (None, *routes[undecided]):
            yield from _choose(goal, written, footing, routes, {**chosen, undecided: route})
        return
    taken = {each: route for each, route in chosen.items() if route}
    yield Plan(
        tuple(
            (each, taken[each].way if each in taken else footing.ways.get(each))
            for each in order
            if each in routes
        ),
        tuple(each for each in order if each in written.all),
        tuple(zero for route in taken.values() for zero in route.unless_zero),
        any(route.looked_up for route in taken.values()),
    )
