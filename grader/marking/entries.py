"""A student's readable answer while it is being marked, and the numbers that it may stand for."""

from dataclasses import dataclass
from functools import cached_property

from grader.exercise.model import Answer
from grader.exercise.precision import FIGURES
from grader.marking.forms import is_the_same_function
from grader.marking.marks import Verdict
from grader.marking.precision import CARRIED_PLACES, figures
from grader.notation.readings import Reading
from grader.stats.numbers import Number, as_rational, as_whole
from grader.stats.rationals import ZERO, magnitude, round_half_up, unit
from grader.stats.values import Formula, Value, parts, with_parts


@dataclass(eq=False)
class Entry:
    answer: Answer
    reading: Reading
    key: Value
    verdict: Verdict | None = None
    aimed_at: Value | None = None  # the key or carried value that it is, perhaps rounded
    is_pinned: bool = False  # `aimed_at` is what the student had, to the last digit
    wrong_sources: frozenset[str] = frozenset()  # the wrong answers behind it, itself included
    is_trivial: bool = False  # nothing may be carried from it

    def __post_init__(self) -> None:
        is_key = is_the_same_function(self.reading.value, self.key)
        self.value = self.key if is_key else self.reading.value
        self.is_own = self.value != self.key

    @property
    def is_slip(self) -> bool:
        """Whether it leads away from the friendly numbers, as the key rounded does not."""
        return self.verdict is not Verdict.CORRECT or self.aimed_at is not self.key

    @cached_property
    def is_telling(self) -> bool:
        """A single digit, such as 0.005, is near enough to far too many things."""
        return any(figures(number) > 1 for number in parts(self.value).values())

    def held_values(self) -> list[Value]:
        """What the student may have gone on with: what they wrote, or more of its digits."""
        aimed = self.aimed_at
        if aimed is None or aimed == self.value:
            return [self.value]
        held = [self.value, aimed]
        if isinstance(aimed, Number) and isinstance(self.value, Number):
            places = self.reading.places(self.value)
            for more in () if places is None else (1, 2):
                held.append(round_half_up(as_rational(aimed), (places or 0) + more))
        return list(dict.fromkeys(held))

    @cached_property
    def ranges(self) -> list[tuple[Value, Value]]:
        """For each rounded number in it, the least and greatest value that rounds to it."""
        found = []
        for part, number in parts(self.value).items():
            wanted = parts(self.key).get(part, ZERO)
            if number != wanted and (slack := self._slack(number, wanted)):
                low, high = (with_parts(self.value, {part: number + s}) for s in (-slack, slack))
                found.append((low, high))
        return found

    def _slack(self, number: Number, wanted: Number) -> Number:
        places = self.reading.places(number)
        if places is None:
            return ZERO
        is_count = self.answer.quantity.tally or isinstance(self.value, Formula)
        if is_count and places == 0 and as_whole(wanted) is not None:
            return ZERO
        shown = magnitude(as_rational(number)) + 1 + places
        return unit(places) / 2 if places >= CARRIED_PLACES or shown >= FIGURES else ZERO
