"""The instructor's page on how a class did."""

from pathlib import Path
from urllib.parse import quote

from grader.exercise.version import Version
from grader.marking.marks import Verdict
from grader.render.answer_card import as_typed, authors_advice, mistake_name, review_reason
from grader.render.typesetter import typesetter
from grader.render.version_parts import VersionParts, parts_of
from grader.results.record import MarkedClass
from grader.results.statistics import (
    AnswerStatistics,
    ClassStatistics,
    CommonMistake,
    awaits_review,
)

BEST_FIRST = (
    Verdict.CORRECT,
    Verdict.FOLLOW_THROUGH,
    Verdict.IMPRECISE,
    Verdict.WRONG,
    Verdict.REVIEW,
    Verdict.BLANK,
)


def report_page(
    version: Version,
    marked: MarkedClass,
    statistics: ClassStatistics,
    templates: Path | None = None,
) -> str:
    setter = typesetter(version.exercise.language, templates)
    parts = parts_of(version, setter)
    body = setter.render(
        "pages/report.html",
        title=parts.title,
        mean=setter.points(statistics.mean),
        median=setter.points(statistics.median),
        max_points=setter.points(statistics.max_points),
        answers=[_answer_row(answer, parts) for answer in statistics.answers],
        mistakes=[_mistake_row(mistake, parts) for mistake in statistics.mistakes],
        reviews=[
            {
                "student": as_typed(one.student),
                "page": quote(one.page),
                "label": parts.labels[name],
                "typed": as_typed(mark.typed),
                "reason": review_reason(mark, setter),
            }
            for one in marked.students
            for name, mark in one.paper.marks.items()
            if awaits_review(mark)
        ],
        students=[
            {
                "name": as_typed(one.student),
                "page": quote(one.page),
                "points": setter.points(one.paper.points),
            }
            for one in marked.students
        ],
        absent=list(map(as_typed, marked.absent)),
    )
    return setter.page(body, parts.plain_title, setter.catalogue.say("report.title"))


def _answer_row(answer: AnswerStatistics, parts: VersionParts) -> dict[str, object]:
    setter, counts = parts.setter, answer.verdicts
    success = setter.say("page.not_counted")
    if answer.max_points:
        percent = setter.points(100 * answer.mean / answer.max_points, places=0)
        success = setter.say("report.percent", number=percent)
    return {
        "label": parts.labels[answer.id],
        "success": success,
        "verdicts": [(verdict.value, counts[verdict]) for verdict in BEST_FIRST if counts[verdict]],
    }


def _mistake_row(common: CommonMistake, parts: VersionParts) -> dict[str, object]:
    name = mistake_name(common.mistake, parts.setter)
    return {
        "id": common.mistake.id,
        "students": common.students,
        "label": parts.labels[common.answer],
        "name": name or parts.html(authors_advice(common.mistake, parts), inline=True),
    }
