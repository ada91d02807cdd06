"""Read the Responses report of a Moodle quiz."""

import re
from collections.abc import Sequence
from decimal import Decimal
from functools import cache

from grader.lms import fetched
from grader.lms.fetched import Download
from grader.lms.moodle.cloze_summary import read_summary
from grader.lms.moodle.report import NOTHING, Report, report_of
from grader.lms.moodle.right_answers import variants_with_keys
from grader.lms.naming import find_code
from grader.problems import InputError, Place, Problem, refusal
from grader.quiz.record import Quiz
from grader.results.record import Submission
from grader.results.source import Source
from grader.sheets.tables import Row, Table

STEPS = (
    'in Moodle open the quiz, choose Results > Responses, tick "question text" and "response", '
    'press "Show report" and download the table.'
)
RESPONSE_HEADER = re.compile(r"(response|解答|antwort|svar|réponse|respuesta)\s*\d.*", re.I)
RIGHT_HEADER = re.compile(r"(right|正解|richtige|rätt|riktig|rett|korrekt).*", re.I)

# Our question in one attempt: the variant's code, and the column of the response.
Drawn = tuple[str, int]


def read_responses(table: Table, quiz: Quiz) -> Download | None:
    report = report_of(table)
    if report is None:
        return None
    if not report.slots:
        raise _needs_another(table, "This is Moodle's Grades report, which has no answers.")
    fetched.check_aligned(table)
    attempts = report.in_order_of_starting()
    finished = [row for row in attempts if report.is_finished(row)]
    if not finished:
        what = "There is no finished attempt in this download."
        raise refusal(what, "Download it again when students have submitted.", Place(table.source))
    notices: list[Problem] = []
    drawn = _by_question_text(report, finished, quiz) or _by_answers(
        report, finished, quiz, notices
    )
    people = [(report.identities(row), table.place(row)) for row in attempts]
    # Of an unknown field, such as a department, we cannot say that it is one person's.
    ids = fetched.student_ids(people, ("email", "id_number", "username"), quiz)
    submissions, unfinished, others = [], [], []
    for row, student, (identities, place) in zip(attempts, ids, people, strict=True):
        if not report.is_finished(row):
            unfinished.append(student)
        elif row.line not in drawn:
            others.append(student)
        else:
            code, column = drawn[row.line]
            typed, doubts = _boxes(row.cells[column], quiz.boxes)
            started = report.started(row)
            submissions.append(Submission(student, typed, identities, started, code, doubts, place))
    notices += _notices(table, submissions, unfinished)
    notices += fetched.without_our_question(table, others)
    return Download(submissions, notices, Source("moodle", report.max_grade, len(report.slots) > 1))


def _by_question_text(report: Report, rows: Sequence[Row], quiz: Quiz) -> dict[int, Drawn]:
    """By line. Empty if the download shows no variant's code at all."""
    drawn, codes = {}, []
    for row in rows:
        found = [
            (code, slot)
            for slot in report.slots
            if (code := find_code(row.cells[slot[0]]))
            # A student may have typed a code: a question's text begins with it.
            if not read_summary(row.cells[slot[0]]).parts and _shows_text(report, slot)
        ]
        codes += [code for code, _ in found]
        ours = [(code, slot) for code, slot in found if code in quiz.by_code]
        if len(ours) > 1:
            raise fetched.drawn_twice(report.table.place(row), (code for code, _ in ours))
        for code, slot in ours:
            if len(slot) == 1:
                raise _no_responses(report.table)
            drawn[row.line] = code, slot[1]
    if codes and not drawn:
        raise fetched.from_another_quiz(report.table, codes, quiz, STEPS)
    if drawn and len(report.slots[0]) == 2:
        _check_not_keys(report, drawn, quiz)
    return drawn


def _shows_text(report: Report, slot: tuple[int, ...]) -> bool:
    return not RESPONSE_HEADER.fullmatch(report.table.headers[slot[0]])


def _by_answers(
    report: Report, rows: Sequence[Row], quiz: Quiz, notices: list[Problem]
) -> dict[int, Drawn]:
    """Without the question's text: by the right answers, or because there is only one variant."""
    table, boxes = report.table, len(quiz.boxes)
    slots = [
        slot
        for slot in report.slots
        if any(read_summary(row.cells[slot[0]]).is_whole(boxes) for row in rows)
    ]
    if not slots:
        raise fetched.from_another_quiz(table, (), quiz, STEPS)
    cannot_tell = _needs_another(
        table, "This download does not say which variant each student had."
    )
    drawn: dict[int, Drawn] = {}
    if len(slots[0]) == 1:
        if len(quiz.variants) > 1 or len(slots) > 1:
            raise cannot_tell
        drawn = {row.line: (quiz.variants[0].code, slots[0][0]) for row in rows}
        _check_not_keys(report, drawn, quiz)
        what = "This download has no question text, so nothing shows that it is of this quiz."
        notices.append(Problem(Place(table.source), what, f"To have that checked, {STEPS}"))
        return drawn
    codes_of = cache(lambda cell: variants_with_keys(cell, quiz))
    for row in rows:
        found = [(code, slot[0]) for slot in slots for code in codes_of(row.cells[slot[1]])]
        if len(found) != 1:
            raise cannot_tell
        drawn[row.line] = found[0]
    return drawn


def _check_not_keys(report: Report, drawn: dict[int, Drawn], quiz: Quiz) -> None:
    """Were "right answer" ticked in place of "response", everyone would get full marks."""
    table, columns = report.table, {column for _, column in drawn.values()}
    if all(RESPONSE_HEADER.fullmatch(table.headers[column]) for column in columns):
        return
    if any(RIGHT_HEADER.fullmatch(table.headers[column]) for column in columns):
        raise _no_responses(table)
    rows = [row for row in table.rows if row.line in drawn]
    cells = {(drawn[row.line][0], row.cells[drawn[row.line][1]]) for row in rows}
    all_keys = all(code in variants_with_keys(cell, quiz) for code, cell in cells)
    if all_keys and not all(_has_full_grade(report, row) for row in rows):
        raise _no_responses(table)


def _has_full_grade(report: Report, row: Row) -> bool:
    grade = "" if report.grade is None else row.cells[report.grade].replace(",", ".")
    is_number = re.fullmatch(r"[0-9]+(\.[0-9]+)?", grade)
    return bool(is_number and report.max_grade and Decimal(grade) == Decimal(report.max_grade))


def _boxes(cell: str, boxes: Sequence[str]) -> tuple[dict[str, str], dict[str, str]]:
    """What was typed, and the doubts. A box in doubt holds the whole cell, for the reviewer."""
    if cell in NOTHING:
        return dict.fromkeys(boxes, ""), {}
    summary = read_summary(cell)
    certain = summary.certain(len(boxes))
    reason = fetched.CUT if summary.is_cut(len(boxes)) else fetched.AMBIGUOUS
    numbered = list(enumerate(boxes, 1))
    return (
        {box: certain.get(number, cell) for number, box in numbered},
        {box: reason for number, box in numbered if number not in certain},
    )


def _notices(
    table: Table, submissions: Sequence[Submission], unfinished: Sequence[str]
) -> list[Problem]:
    place, notices = Place(table.source), []
    if unfinished:
        what = f"Unfinished attempts are not marked: {fetched.listed(unfinished)}."
        remedy = "Moodle leaves their answers out of the report until they are submitted."
        notices.append(Problem(place, what, remedy))
    if cut := [one.student for one in submissions if fetched.CUT in one.doubts.values()]:
        what = f"Moodle cut answers short, which go to review: {fetched.listed(cut)}."
        remedy = 'It does so at a `<`. Download the report as "HTML table", which loses nothing.'
        notices.append(Problem(place, what, remedy))
    if any(not {"email", "id_number", "username"} & set(one.identities) for one in submissions):
        what = (
            "Rows with no email, ID number or username are each marked as a student of their own."
        )
        remedy = "Ask Moodle's administrator to let teachers see an identity field."
        notices.append(Problem(place, what, remedy))
    return notices


def _no_responses(table: Table) -> InputError:
    return _needs_another(table, "This download does not have the students' responses.")


def _needs_another(table: Table, what: str) -> InputError:
    return refusal(what, f"For the one that is needed, {STEPS}", Place(table.source))
