"""Mark one student's paper: read each box, apply the rubric, then the instructor's rulings."""

import logging
from collections.abc import Mapping
from dataclasses import replace
from itertools import islice, product
from types import MappingProxyType

from grader.exercise.model import Answer
from grader.exercise.version import Version
from grader.marking.boxes import boxes
from grader.marking.diagnosis import Suspect
from grader.marking.entries import Entry
from grader.marking.marks import Mark, NamedMistake, Paper, Ruling, Verdict
from grader.marking.precision import Closeness, closeness
from grader.marking.rubric import Judgement, Rubric
from grader.messages import catalogue
from grader.notation.reading import read
from grader.notation.readings import Reading, Unreadable
from grader.quantities.typesetting import Writer
from grader.stats.rationals import HALF, ONE, ZERO

MAX_READINGS = 64  # combinations of ambiguous answers tried on one paper

_log = logging.getLogger(__name__)


def mark_paper(
    version: Version, typed: Mapping[str, str], rulings: Mapping[str, Ruling] = MappingProxyType({})
) -> Paper:
    """`typed` and `rulings` are by answer id. Whatever was typed, this does not raise."""
    answers = version.exercise.answers
    marks: dict[str, Mark] = {}
    readable: dict[str, tuple[Reading, ...]] = {}
    for id, box in boxes(version.exercise).items():
        ruling = rulings.get(id)
        readings = read(ruling.read_as if ruling and ruling.read_as else typed.get(id, ""), box)
        if isinstance(readings, Unreadable):
            marks[id] = _mark(answers[id], Verdict.REVIEW, reason=readings.reason)
        elif readings:
            readable[id] = readings
        else:
            marks[id] = _mark(answers[id], Verdict.BLANK)
    try:
        marks |= _best_reading(version, readable)
    except Exception:  # our fault must never become the student's `wrong`
        _log.debug("Marking failed", exc_info=True)
        marks |= {id: _after_failure(version, id, readings) for id, readings in readable.items()}
    return Paper({id: _ruled(marks[id], typed.get(id, ""), rulings.get(id)) for id in answers})


def _best_reading(version: Version, readable: dict[str, tuple[Reading, ...]]) -> dict[str, Mark]:
    """Of two readings, the one that earns more on the whole paper."""
    choices = [_worth_trying(version, id, readings) for id, readings in readable.items()]
    papers = (
        _apply_rubric(version, dict(zip(readable, choice, strict=True)))
        for choice in islice(product(*choices), MAX_READINGS)
    )
    if all(len(readings) == 1 for readings in choices):
        return next(papers)
    return max(papers, key=lambda marks: sum((mark.points for mark in marks.values()), ZERO))


def _worth_trying(version: Version, id: str, readings: tuple[Reading, ...]) -> tuple[Reading, ...]:
    if len(readings) == 1:
        return readings
    key, precision = version.key(id), version.exercise.answers[id].precision
    right = (each for each in readings if closeness(each.value, key, precision) is Closeness.MATCH)
    return tuple(right) or readings


def _apply_rubric(version: Version, readings: dict[str, Reading]) -> dict[str, Mark]:
    answers = version.exercise.answers
    entries = [Entry(answers[id], reading, version.key(id)) for id, reading in readings.items()]
    return {
        entry.answer.id: _explained(version, entry, judgement)
        for entry, judgement in Rubric(version, entries).apply().items()
    }


def _explained(version: Version, entry: Entry, judgement: Judgement) -> Mark:
    assert entry.verdict
    answer, carried = entry.answer, judgement.carried
    suspects: dict[str, Suspect] = {}
    for finding in judgement.findings:
        suspects.setdefault(finding.suspect.id, finding.suspect)
    match entry.verdict:
        case Verdict.CORRECT:
            share = ONE
        case Verdict.FOLLOW_THROUGH:
            share = answer.follow_through
        case Verdict.IMPRECISE:
            share = HALF * answer.follow_through if carried and carried.sources else HALF
        case _:
            share = max((suspect.credit for suspect in suspects.values()), default=ZERO)
    worth = answer.worth
    sources = {source.answer.id for source in carried.sources} if carried else ()
    return Mark(
        "",
        entry.verdict,
        worth * share,
        worth,
        read=entry.value,
        mistakes=tuple(_named(version, answer, suspect) for suspect in suspects.values()),
        reason=judgement.reason,
        carried_from=tuple(id for id in version.exercise.answers if id in sources)
        if sources
        else (),
        carried_value=carried.value if carried else None,
    )


def _named(version: Version, answer: Answer, suspect: Suspect) -> NamedMistake:
    symbol = answer.symbol
    if suspect.upstream:
        symbol = Writer(mark=catalogue(version.exercise.language).decimal_mark)(suspect.made_at)
    say = (suspect.say.source if suspect.say else "") if suspect.is_authors else None
    return NamedMistake(suspect.id, symbol, suspect.upstream, say)


def _after_failure(version: Version, id: str, readings: tuple[Reading, ...]) -> Mark:
    answer = version.exercise.answers[id]
    key = version.values.if_defined(answer.quantity)
    if any(reading.value == key for reading in readings):
        return Mark("", Verdict.CORRECT, answer.worth, answer.worth, read=key)
    return replace(_mark(answer, Verdict.REVIEW, reason="failed"), read=readings[0].value)


def _mark(answer: Answer, verdict: Verdict, reason: str | None = None) -> Mark:
    return Mark("", verdict, ZERO, answer.worth, reason=reason)


def _ruled(mark: Mark, typed: str, ruling: Ruling | None) -> Mark:
    mark = replace(mark, typed=typed, ruling=ruling)
    if ruling is None or ruling.points is None:
        return mark
    points = min(ruling.points, mark.max_points)
    if points == mark.points and mark.verdict is not Verdict.REVIEW:
        return mark
    if ruling.points and points == mark.max_points:
        return replace(mark, verdict=Verdict.CORRECT, points=points, reason=None, mistakes=())
    return replace(mark, verdict=Verdict.WRONG, points=points, reason=None)
