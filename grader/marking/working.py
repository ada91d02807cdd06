"""One paper as seen from one of its boxes: what else is written, and what follows from that."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import product
from math import prod
from typing import Any

from grader.exercise.version import Version
from grader.marking.entries import Entry
from grader.marking.marks import Verdict
from grader.marking.plans import Plan, Written, plans
from grader.marking.precision import Closeness, closeness
from grader.quantities.graph import Quantity
from grader.stats.numbers import Approximation, Number, as_rational
from grader.stats.rationals import ZERO, Rational
from grader.stats.values import Selection, Value, parts, with_parts

MAX_MIXTURES = 16  # of written and unrounded sources, tried for one plan

# Where we know what a number was rounded from, other digits for it may move a result this far.
# A mean of 173.7 must not excuse every variance from 0 to 35.
PINNED_REACH = Rational(1, 100)


@dataclass(frozen=True)
class Carried:
    """A value that a plan gives from the student's own answers."""

    value: Value
    closeness: Closeness
    boxes: tuple[Entry, ...]  # all that the plan read
    sources: tuple[Entry, ...]  # those of them that are not exactly the key
    is_loose: bool = False  # it fits only if the sources had digits that we have not seen

    @property
    def is_trivial(self) -> bool:
        """Whether the sources left no work to do, so that following from them proves nothing."""
        one_number_throughout = len(self.boxes) > 1 and all(
            box.verdict is Verdict.WRONG and box.value == self.boxes[0].value for box in self.boxes
        )
        return one_number_throughout or any(source.is_trivial for source in self.sources)

    @property
    def is_pinned(self) -> bool:
        return not self.is_loose and all(
            source.is_pinned or not source.ranges for source in self.sources
        )


class Working:
    def __init__(self, entry: Entry, entries: list[Entry], version: Version) -> None:
        self.entry, self.version = entry, version
        at = entries.index(entry)
        # Of two boxes for one quantity, the nearest above is the one that was used.
        nearest_last = [*reversed(entries[at + 1 :]), *entries[:at]]
        asked = {each.answer.quantity: each for each in nearest_last}
        own, *twins = version.twins(entry.answer.quantity)
        self.goals = (own, *(twin for twin in twins if twin not in asked))
        others = {
            twin: each for each in nearest_last for twin in version.twins(each.answer.quantity)
        }
        self.others: dict[Quantity, Entry] = others | asked
        for goal in self.goals:
            self.others.pop(goal, None)
        above, boxes = set(entries[:at]), self.others.items()
        self.own = {quantity: box.value for quantity, box in boxes if box.is_own}
        self.written = Written(
            frozenset(self.others),
            frozenset(self.own),
            frozenset(quantity for quantity, box in boxes if box in above),
            frozenset(quantity for quantity, box in boxes if box.verdict is not Verdict.CORRECT),
        )

    def plans(self, goal: Quantity, also: Quantity | None = None) -> tuple[Plan, ...]:
        written = self.written.also(also) if also else self.written
        return plans(goal, written, self.version.values.footing)

    def carried(self, goals: Iterable[Quantity], loosely: bool = True) -> Iterator[Carried]:
        """What the plans for the goals give, where the entry is close to it."""
        for goal in goals:
            for plan in self.plans(goal):
                is_idle = plan.unless_zero and self._is_idle(plan)
                if not is_idle and (carried := self._follow(plan, loosely)):
                    yield carried

    def _is_idle(self, plan: Plan) -> bool:
        entries = (
            self.entry if each in self.goals else self.others.get(each) for each in plan.unless_zero
        )
        # A coefficient that was left blank is not taken to be 0.
        return any(entry is None or not entry.value for entry in entries)

    def _follow(self, plan: Plan, loosely: bool) -> Carried | None:
        boxes = tuple(dict.fromkeys(self.others[each] for each in plan.reads))
        sources = tuple(box for box in boxes if box.is_own)
        tried, best, closest = [], None, Closeness.MISS
        for held in _mixtures(sources):
            if (value := self._run(plan, held)) is not None:
                tried.append((held, value))
                if (close := self._closeness(value, sources)) > closest:
                    best, closest = Carried(value, close, boxes, sources), close
                if closest is Closeness.MATCH:
                    return best
        for held, value in tried[:2] if loosely else ():
            nearest = self._nearest(plan, held, value)
            if (
                nearest is not None
                and (close := self._closeness(value, sources, nearest)) > closest
            ):
                best, closest = Carried(value, close, boxes, sources, is_loose=True), close
        return best

    def _run(self, plan: Plan, held: dict[Entry, Value]) -> Any:
        own = {each: held[box] for each in plan.reads if (box := self.others[each]) in held}
        return plan.run(own, self.version.values)

    def _closeness(
        self, value: Value, sources: tuple[Entry, ...], moved_to: Value | None = None
    ) -> Closeness:
        entry = self.entry
        unfriendly = any(source.is_slip for source in sources) and value != entry.key
        target = value if moved_to is None else moved_to
        return closeness(entry.value, target, entry.answer.precision, unfriendly=unfriendly)

    def _nearest(self, plan: Plan, held: dict[Entry, Value], value: Value) -> Value | None:
        """The value, moved towards what was typed as far as its rounded sources can move it."""
        if isinstance(value, Selection):
            return None
        reach: dict[Any, tuple[Number, Number]] = {}
        for source in (each for each in held if held[each] is each.value):
            for ends in source.ranges:
                moved = [self._run(plan, held | {source: end}) for end in ends]
                for part, number in parts(value).items() if None not in moved else ():
                    shifts = [ZERO, *(parts(each).get(part, ZERO) - number for each in moved)]
                    down, up = min(shifts), max(shifts)
                    if source.is_pinned:
                        most = abs(number) * PINNED_REACH
                        down, up = max(down, -most), min(up, most)
                    if down or up:
                        before = reach.get(part, (ZERO, ZERO))
                        reach[part] = (before[0] + down, before[1] + up)
        typed, near = parts(self.entry.value), {}
        for part, (down, up) in reach.items():
            number = parts(value)[part]
            within = min(max(typed.get(part, ZERO), number + down), number + up)
            # An end of the range is no number that the student could have known in full.
            near[part] = Approximation(as_rational(within))
        return with_parts(value, near) if near else None


def _mixtures(sources: tuple[Entry, ...]) -> Iterator[dict[Entry, Value]]:
    """The sources as written, then unrounded, and then in every mixture if those are few."""
    choices = [source.held_values() for source in sources]
    if all(len(each) == 1 for each in choices):
        yield {source: source.value for source in sources}
        return
    written, unrounded = (tuple(each[min(at, len(each) - 1)] for each in choices) for at in (0, 1))
    others = product(*choices) if prod(map(len, choices)) <= MAX_MIXTURES else ()
    for held in dict.fromkeys([written, unrounded, *others]):
        yield dict(zip(sources, held, strict=True))
