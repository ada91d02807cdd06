"""A student's readable answers while they are being marked, and what follows from them."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any

from grader.exercise.model import Answer
from grader.exercise.version import Version
from grader.marking.marks import Verdict
from grader.marking.plans import Plan, Written, plans
from grader.marking.precision import CARRIED_PLACES, FIGURES, Closeness, closeness, scales
from grader.notation.readings import Reading
from grader.quantities.graph import Quantity
from grader.stats.numbers import Approximation, Number, as_rational, as_whole
from grader.stats.rationals import ZERO, magnitude, unit
from grader.stats.values import Formula, Selection, Value, parts, with_parts


@dataclass(eq=False)
class Entry:
    answer: Answer
    reading: Reading
    key: Value
    verdict: Verdict | None = None
    aimed_at: Value | None = None  # the key or carried value that it is, perhaps rounded
    wrong_sources: frozenset[str] = frozenset()  # the wrong answers behind it, itself included
    is_trivial: bool = False  # nothing may be carried from it

    @property
    def value(self) -> Value:
        return self.reading.value

    @property
    def is_slip(self) -> bool:
        """Whether it leads away from the friendly numbers, as the key rounded does not."""
        return self.verdict is not Verdict.CORRECT or self.aimed_at is not self.key

    def stands_for(self) -> Iterator[tuple[Value, Value]]:
        """For each of its numbers, the least and greatest value that the calculator may hold."""
        if self.value == self.key:
            return
        aimed = parts(self.aimed_at) if self.aimed_at is not None else {}
        is_scaled = len(scales(self.value, self.key)) > 1
        for part, number in parts(self.value).items():
            wanted = parts(self.key).get(part, ZERO)
            slack = ZERO if number == wanted else self._slack(number, wanted)
            ends = [
                number - slack,
                number + slack,
                number if is_scaled else aimed.get(part, number),
            ]
            if min(ends) != max(ends):
                low, high = (with_parts(self.value, {part: end}) for end in (min(ends), max(ends)))
                yield low, high

    def _slack(self, number: Number, wanted: Number) -> Number:
        places = self.reading.places(number)
        if places is None:
            return ZERO
        is_count = self.answer.quantity.tally or isinstance(self.value, Formula)
        if is_count and places == 0 and as_whole(wanted) is not None:
            return ZERO
        figures = magnitude(as_rational(number)) + 1 + places
        return unit(places) / 2 if places >= CARRIED_PLACES or figures >= FIGURES else ZERO


@dataclass(frozen=True)
class Carried:
    """A value that a plan gives from the student's own answers."""

    value: Value
    closeness: Closeness
    boxes: tuple[Entry, ...]  # all that the plan read
    sources: tuple[Entry, ...]  # those of them that are not exactly the key

    @property
    def is_trivial(self) -> bool:
        """Whether the sources left no work to do, so that following from them proves nothing."""
        one_number_throughout = len(self.boxes) > 1 and all(
            box.verdict is Verdict.WRONG and box.value == self.boxes[0].value for box in self.boxes
        )
        return one_number_throughout or any(source.is_trivial for source in self.sources)


@dataclass
class Working:
    """One paper, seen from the box `entry`: what else is written, and what that gives."""

    version: Version
    entry: Entry
    goals: tuple[Quantity, ...]
    others: dict[Quantity, Entry]
    written: Written
    own: dict[Quantity, Any] = field(init=False)

    def __post_init__(self) -> None:
        self.own = {quantity: self.others[quantity].value for quantity in self.written.own}

    @staticmethod
    def of(entry: Entry, entries: list[Entry], version: Version) -> "Working":
        goals = version.twins(entry.answer.quantity)
        at = entries.index(entry)
        # Of two boxes for one quantity, the nearest above is the one that was used.
        nearest_last = [*reversed(entries[at + 1 :]), *entries[:at]]
        others = {
            twin: each for each in nearest_last for twin in version.twins(each.answer.quantity)
        }
        others |= {each.answer.quantity: each for each in nearest_last}
        for goal in goals:
            others.pop(goal, None)
        above = set(entries[:at])
        written = Written(
            frozenset(others),
            frozenset(each for each, other in others.items() if other.value != other.key),
            frozenset(each for each, other in others.items() if other in above),
            frozenset(
                each for each, other in others.items() if other.verdict is not Verdict.CORRECT
            ),
        )
        return Working(version, entry, goals, others, written)

    def carried(self, goals: Iterable[Quantity]) -> Iterator[Carried]:
        """What each plan for the goals gives, and how close the entry is to it."""
        for goal in goals:
            for plan in self.plans(goal):
                if not self.is_idle(plan):
                    value = plan.run(self.own, self.version.values)
                    if value is not None:
                        yield self._compare(plan, value)

    def plans(self, goal: Quantity, also: Quantity | None = None) -> tuple[Plan, ...]:
        written = self.written.also(also) if also else self.written
        return plans(goal, written, self.version.values.footing)

    def is_idle(self, plan: Plan) -> bool:
        entries = (
            self.entry if each in self.goals else self.others.get(each) for each in plan.unless_zero
        )
        # A coefficient that was left blank is not taken to be 0.
        return any(entry is None or not entry.value for entry in entries)

    def _compare(self, plan: Plan, value: Value) -> Carried:
        boxes = tuple(dict.fromkeys(self.others[each] for each in plan.reads))
        sources = tuple(box for box in boxes if box.value != box.key)
        typed, precision = self.entry.value, self.entry.answer.precision
        unfriendly = value != self.entry.key and any(source.is_slip for source in sources)
        close = closeness(typed, value, precision, unfriendly=unfriendly)
        may_move = close is not Closeness.MATCH and not isinstance(value, Selection)
        if may_move and (reach := self._reach(plan, value, sources)):
            nearest = _nearest(typed, value, reach)
            close = max(close, closeness(typed, nearest, precision, unfriendly=unfriendly))
        return Carried(value, close, boxes, sources)

    def _reach(
        self, plan: Plan, value: Value, sources: tuple[Entry, ...]
    ) -> dict[Any, tuple[Number, Number]]:
        """How far down and up each number of the value moves with its rounded sources."""
        reach: dict[Any, tuple[Number, Number]] = {}
        for source in sources:
            quantities = [each for each in plan.reads if self.others[each] is source]
            for ends in source.stands_for():
                moved = [
                    plan.run(self.own | dict.fromkeys(quantities, end), self.version.values)
                    for end in ends
                ]
                for part, number in parts(value).items() if None not in moved else ():
                    shifts = [ZERO, *(parts(each).get(part, ZERO) - number for each in moved)]
                    if any(shifts):
                        down, up = reach.get(part, (ZERO, ZERO))
                        reach[part] = (down + min(shifts), up + max(shifts))
        return reach


def _nearest(typed: Value, value: Value, reach: dict[Any, tuple[Number, Number]]) -> Value:
    """The value, moved within its reach towards what was typed."""
    moved: dict[Any, Number] = {}
    for part, (down, up) in reach.items():
        number = parts(value)[part]
        near = min(max(parts(typed).get(part, ZERO), number + down), number + up)
        # An end of the range is no number that the student could have known in full.
        moved[part] = Approximation(as_rational(near))
    return with_parts(value, moved)
