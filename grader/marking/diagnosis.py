"""The known mistakes of an answer, and which of them give a typed value."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache

from grader.exercise.model import Answer, Exercise, Text
from grader.marking.plans import NOTHING_WRITTEN, plans
from grader.marking.precision import Closeness, closeness, distance
from grader.marking.working import Working
from grader.quantities.equations import is_equation
from grader.quantities.graph import Evaluation, Quantity, Shape, walk
from grader.stats.rationals import ZERO, Rational
from grader.stats.values import Value


@dataclass(frozen=True, eq=False)
class Suspect:
    """A known mistake in working out `made_at`, which is `upstream` if that is an earlier step."""

    id: str
    way: Quantity
    made_at: Quantity
    upstream: bool
    is_authors: bool = False
    say: Text | None = None
    credit: Rational = ZERO
    is_last_resort: bool = False


@dataclass(frozen=True)
class Finding:
    """`value` is what the mistake makes of the answer."""

    suspect: Suspect
    value: Value


@lru_cache(maxsize=4096)
def suspects(
    exercise: Exercise, answer: Answer, shown: frozenset[Quantity] | None = None
) -> tuple[Suspect, ...]:
    """The answer's own mistakes, then those of the steps behind it that are not `shown`.

    By default the steps shown are those that the exercise asks for.
    """
    goals = exercise.twins[answer.quantity]
    if shown is None:
        shown = frozenset(twin for twins in exercise.twins.values() for twin in twins)
    stops = (shown | exercise.footing.settled) - set(goals)
    found = [
        Suspect(own.id, own.way, answer.quantity, False, True, own.say, own.credit)
        for own in answer.mistakes
    ]
    if answer.quantity.shape in (Shape.NUMBER, Shape.FORMULA) and not is_equation(answer.quantity):
        found.append(Suspect("sign", -answer.quantity, answer.quantity, False))
    ways = exercise.footing.ways

    def earlier_steps(step: Quantity) -> Iterable[Quantity]:
        return () if step in stops else (ways[step],) if step in ways else step.worked_from()

    for step in walk(goals, earlier_steps):
        for mistake in () if step in stops else step.known_mistakes:
            found.append(
                Suspect(
                    mistake.id,
                    mistake.way,
                    step,
                    step not in goals,
                    is_last_resort=mistake.is_last_resort,
                )
            )
    return tuple(sorted(found, key=lambda suspect: suspect.upstream))


def unfinished(answer: Answer) -> Suspect:
    return Suspect("not_worked_out", answer.quantity, answer.quantity, False)


def values_of(suspect: Suspect, answer: Answer, key: Evaluation) -> Iterator[Value]:
    """What the answer becomes when this is the student's only mistake."""
    value = key.if_defined(suspect.way)
    if value is None:
        return
    if not suspect.upstream:
        yield value
    elif value != key.if_defined(suspect.made_at):
        for plan in plans(answer.quantity, NOTHING_WRITTEN.also(suspect.made_at), key.footing):
            if (
                not plan.unless_zero
                and (result := plan.run({suspect.made_at: value}, key)) is not None
            ):
                yield result


def diagnose(working: Working) -> list[Finding]:
    """The likely mistakes that give the entry, from the key or from the student's own answers."""
    known = suspects(working.version.exercise, working.entry.answer)
    return _findings((each for each in known if not each.is_last_resort), working)


def diagnose_further(working: Working) -> list[Finding]:
    """The last resorts, and the mistakes of steps that were asked but left unanswered."""
    exercise, answer = working.version.exercise, working.entry.answer
    unasked = {suspect.made_at for suspect in suspects(exercise, answer)}
    known = suspects(exercise, answer, working.written.all)
    return _findings(
        (each for each in known if each.is_last_resort or each.made_at not in unasked), working
    )


def _findings(known: Iterable[Suspect], working: Working) -> list[Finding]:
    return [
        Finding(suspect, value)
        for suspect in known
        for value in _matches(suspect, working)
        if distance(value, working.entry.key)
    ]


def closer_than(target: Value, findings: Iterable[Finding], typed: Value) -> list[Finding]:
    gap = distance(typed, target)
    return [finding for finding in findings if distance(typed, finding.value) < gap]


def _matches(suspect: Suspect, working: Working) -> Iterator[Value]:
    entry, key = working.entry, working.version.values
    for value in (*values_of(suspect, entry.answer, key), *_with_own_answers(suspect, working)):
        close = closeness(entry.value, value, entry.answer.precision, unfriendly=entry.is_telling)
        if close is Closeness.MATCH:
            yield value
    # Among other zeros, a 0 is what any formula gives.
    for carried in (
        () if suspect.upstream or not entry.value else working.carried([suspect.way], loosely=False)
    ):
        if carried.closeness is Closeness.MATCH and not carried.is_trivial:
            yield carried.value


def _with_own_answers(suspect: Suspect, working: Working) -> Iterator[Value]:
    if not suspect.upstream or not working.own:
        return
    key, step = working.version.values, suspect.made_at
    made = [plan.run(working.own, key) for plan in working.plans(suspect.way)]
    right = [plan.run(working.own, key) for plan in working.plans(step)]
    for value in dict.fromkeys(made or [key.if_defined(suspect.way)]):
        if value is None or value in right or value == key.if_defined(step):
            continue
        for plan in working.plans(working.entry.answer.quantity, also=step):
            if step in plan.reads and not plan.unless_zero:
                result = plan.run(working.own | {step: value}, key)
                if result is not None:
                    yield result
