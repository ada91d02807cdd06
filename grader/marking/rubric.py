"""The verdicts of one paper's readable answers: correct, carried, imprecise or wrong."""

from dataclasses import dataclass, field
from functools import partial

from grader.exercise.version import Version
from grader.marking.diagnosis import (
    Finding,
    Suspect,
    closer_than,
    diagnose,
    diagnose_further,
    unfinished,
)
from grader.marking.entries import Entry
from grader.marking.forms import is_nearly_the_same_function
from grader.marking.marks import Verdict
from grader.marking.precision import Closeness, closeness, distance, is_rounded_in_full
from grader.marking.working import Carried, Working
from grader.stats.numbers import Number
from grader.stats.values import Formula, Value, is_exact, parts

TOO_MANY_WRONG = 3  # behind one answer: a miscopied row, or a neighbour's sheet
LONG_FORMULA = 5  # terms


@dataclass
class Judgement:
    """What explains an entry's verdict."""

    carried: Carried | None = None
    reason: str | None = None  # of a review
    findings: list[Finding] = field(default_factory=list)
    possible: list[Finding] = field(default_factory=list)  # those, and the ones not worth naming


class Rubric:
    def __init__(self, version: Version, entries: list[Entry]) -> None:
        self.version, self.entries = version, entries
        self.judgements = {entry: Judgement() for entry in entries}

    def apply(self) -> dict[Entry, Judgement]:
        """Give every entry its verdict, each after the answers that it follows from."""
        for entry in self.entries:
            self._try_correct(entry)
        pending = [entry for entry in self.entries if entry.verdict is None]
        while pending:
            waits = {entry: self._try_settle(entry) for entry in pending}
            if all(waits.values()):
                # These only follow from each other, so the slip is put in the first of them.
                self._try_settle(next(each for each in pending if _in_circle(each, waits)), True)
            pending = [entry for entry in pending if entry.verdict is None]
        return self.judgements

    def _working(self, entry: Entry) -> Working:
        return Working(entry, self.entries, self.version)

    def _try_correct(self, entry: Entry) -> None:
        if entry.answer.must_be_worked_out and not entry.reading.is_worked_out:
            entry.verdict, entry.is_trivial = Verdict.WRONG, True
            self.judgements[entry].findings = [Finding(unfinished(entry.answer), entry.value)]
            return
        accepted = map(self.version.values.if_defined, entry.answer.accept)
        for key in (entry.key, *(each for each in accepted if each is not None)):
            if entry.value == key or (
                closeness(entry.value, key, entry.answer.precision) is Closeness.MATCH
                and not (key is entry.key and self._is_a_mistake_near_the_key(entry))
            ):
                entry.verdict, entry.aimed_at, entry.is_pinned = Verdict.CORRECT, key, True
                return

    def _is_a_mistake_near_the_key(self, entry: Entry) -> bool:
        # The key rightly rounded is right, unless it is a mistake's value to the last digit.
        is_rounding = is_rounded_in_full(entry.reading, entry.key)
        if is_rounding and not is_exact(entry.key):
            return False
        alone = Working(entry, [entry], self.version)
        closer = closer_than(entry.key, diagnose(alone), entry.value)
        return any(not is_rounding or not distance(entry.value, each.value) for each in closer)

    def _try_settle(self, entry: Entry, now: bool = False) -> set[Entry]:
        """Settle the entry, or return the unsettled answers that it may follow from."""
        working = self._working(entry)
        fits: list[Carried] = []
        awaited: set[Entry] = set()
        from_trivial = False
        for carried in working.carried(working.goals):
            if unsettled := [source for source in carried.sources if source.verdict is None]:
                awaited.update(unsettled)
            elif carried.is_trivial:
                from_trivial = True
            else:
                fits.append(carried)
                is_sure = carried.closeness is Closeness.MATCH and not carried.is_loose
                if is_sure and all(map(_is_few, fits)):
                    break
        best = max(fits, key=partial(_rank, entry.value), default=None)
        if awaited and not now and not (best and best.closeness is Closeness.MATCH):
            return awaited
        self._settle(entry, working, best)
        if entry.verdict is Verdict.WRONG:
            is_invented = not self.judgements[entry].findings and _is_wrong_throughout(entry)
            count = TOO_MANY_WRONG if is_invented else 1
            entry.wrong_sources = frozenset(f"{entry.answer.id} {at}" for at in range(count))
            entry.is_trivial = from_trivial or any(
                goal.is_trivial(entry.value, entry.key) for goal in working.goals
            )
        return set()

    def _settle(self, entry: Entry, working: Working, carried: Carried | None) -> None:
        if carried and carried.closeness is Closeness.MATCH:
            # A tolerance, or a guess at unseen digits, is wide enough to hide a second mistake.
            is_wide = carried.is_loose or entry.answer.precision.rule in ("absolute", "relative")
            if not (is_wide and closer_than(carried.value, diagnose(working), entry.value)):
                return self._carry(entry, carried, Verdict.FOLLOW_THROUGH)
        likely = diagnose(working)
        others = (each for each in self.entries if each is not entry)
        may_repeat = any(each.verdict in (None, Verdict.WRONG) for each in others)
        every = likely + diagnose_further(working) if may_repeat else likely
        if repeated := self._repeated(entry, every):
            return self._carry(entry, repeated, Verdict.FOLLOW_THROUGH)
        coarse = closeness(entry.value, entry.key, entry.answer.precision) is Closeness.COARSE
        if coarse and not closer_than(entry.key, likely, entry.value):
            entry.verdict, entry.aimed_at = Verdict.IMPRECISE, entry.key
            return None
        if carried and not closer_than(carried.value, likely, entry.value):
            return self._carry(entry, carried, Verdict.IMPRECISE)
        if not likely and is_nearly_the_same_function(entry.value, entry.key):
            entry.verdict, entry.aimed_at = Verdict.REVIEW, entry.key
            self.judgements[entry].reason = "other_form"
            return None
        entry.verdict = Verdict.WRONG
        named = likely or (every if may_repeat else diagnose_further(working))
        self.judgements[entry] = Judgement(findings=named, possible=every)
        return None

    def _carry(self, entry: Entry, carried: Carried, verdict: Verdict) -> None:
        if verdict is Verdict.FOLLOW_THROUGH and not carried.sources:
            verdict = Verdict.CORRECT  # by way of a printed table
        entry.wrong_sources = _wrong_sources(carried)
        entry.verdict = verdict if _is_few(carried) else Verdict.REVIEW
        entry.aimed_at = carried.value
        entry.is_pinned = carried.is_pinned and verdict is not Verdict.IMPRECISE
        self.judgements[entry].carried = carried
        self.judgements[entry].reason = None if _is_few(carried) else "many_wrong"

    def _repeated(self, entry: Entry, findings: list[Finding]) -> Carried | None:
        """A mistake costs once, though it shows in several answers or all down a column."""
        for finding in findings if entry.value else ():
            made = finding.suspect
            for other, judgement in self.judgements.items():
                in_column = entry.answer.column and entry.answer.column == other.answer.column
                if any(
                    (in_column and each.id == made.id) or _is_same(each, made, self.version)
                    for each in (earlier.suspect for earlier in judgement.possible)
                ):
                    return Carried(finding.value, Closeness.MATCH, (other,), (other,))
        return None


def _is_wrong_throughout(entry: Entry) -> bool:
    """A long formula with hardly a coefficient right is not one slip."""
    if not isinstance(entry.key, Formula) or len(wanted := parts(entry.key)) < LONG_FORMULA:
        return False
    return (
        not entry.key.equation and sum(parts(entry.value).get(m) == wanted[m] for m in wanted) <= 1
    )


def _is_same(first: Suspect, second: Suspect, version: Version) -> bool:
    """Whether two mistakes leave one earlier step with one wrong value, whatever their names."""
    value = version.values.if_defined
    is_shared = second.upstream and first.made_at is second.made_at
    return is_shared and value(first.way) == value(second.way)


def _is_few(carried: Carried) -> bool:
    return len(_wrong_sources(carried)) < TOO_MANY_WRONG


def _rank(typed: Value, carried: Carried) -> tuple[Closeness, bool, Number, bool]:
    """The nearest fit is the likeliest: a copied sheet must not pass on a chance near miss."""
    gap = distance(typed, carried.value)
    return carried.closeness, not carried.is_loose, -gap, _is_few(carried)


def _wrong_sources(carried: Carried) -> frozenset[str]:
    return frozenset().union(*(source.wrong_sources for source in carried.sources))


def _in_circle(entry: Entry, waits: dict[Entry, set[Entry]]) -> bool:
    reached = set(waits[entry])
    for _ in waits:
        reached = reached.union(*(waits[each] for each in reached))
    return entry in reached
